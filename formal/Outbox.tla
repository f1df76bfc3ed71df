------------------------------- MODULE Outbox -------------------------------
(* Posting one notice to a GitHub that has no idempotency key. A tick is 15 seconds.                *)
(* Bounds: Faults failures or crashes. A request takes effect within one tick or never, and shows   *)
(* in the listing two ticks after that. Fairness: time passes, and the router keeps trying.         *)
(* Left out: refusals, pacing, and other notices.                                                   *)
EXTENDS Naturals
CONSTANT Faults
VARIABLES done, tried, age, flying, hidden, posted, faults
vars == <<done, tried, age, flying, hidden, posted, faults>>

Doubt == 3
Lag == 2

(* `age`: ticks since the last attempt. `hidden`: ticks until the newest comment is listed. *)
Init == done = FALSE /\ tried = FALSE /\ age = 0 /\ flying = FALSE /\ hidden = 0 /\ posted = 0 /\ faults = 0

IsListed == posted > 0 /\ hidden = 0
(* writing/write-once.ts: writeOnce *)
MaySend == ~done /\ (~tried \/ (~IsListed /\ age >= Doubt))
Find == ~done /\ tried /\ IsListed /\ done' = TRUE /\ UNCHANGED <<tried, age, flying, hidden, posted, faults>>
Wait == ~done /\ tried /\ ~IsListed /\ age < Doubt /\ UNCHANGED vars

Lands == posted' = posted + 1 /\ hidden' = Lag

(* writing/notices.ts: sendNotice. The attempt is on record before the request leaves. *)
Send(fate) ==
  /\ MaySend /\ tried' = TRUE /\ age' = 0
  /\ done' = (fate = "answered") /\ flying' = (fate = "slow")
  /\ IF fate = "answered" THEN faults' = faults ELSE faults < Faults /\ faults' = faults + 1
  /\ IF fate \in {"answered", "replyLost"} THEN Lands ELSE UNCHANGED <<posted, hidden>>

Tick == /\ ~done /\ tried /\ age < Doubt /\ age' = age + 1 /\ flying' = FALSE
        /\ IF flying THEN Lands ELSE posted' = posted /\ hidden' = (IF hidden > 0 THEN hidden - 1 ELSE 0)
        /\ UNCHANGED <<done, tried, faults>>

(* The router restarts. All that it knows of the notice is in the store. *)
Crash == ~done /\ faults < Faults /\ faults' = faults + 1 /\ UNCHANGED <<done, tried, age, flying, hidden, posted>>

Trying == Find \/ Send("answered") \/ Send("replyLost") \/ Send("requestLost") \/ Send("slow")
Next == Trying \/ Wait \/ Tick \/ Crash
Spec == Init /\ [][Next]_vars /\ WF_vars(Trying) /\ WF_vars(Tick)

AtMostOnce == posted <= 1
ItAppears == (posted = 0) ~> (posted = 1 /\ done)
=============================================================================
