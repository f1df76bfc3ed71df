------------------------------- MODULE Outbox -------------------------------
(* Posting one notice to a GitHub that has no idempotency key. A tick is 15 seconds.                *)
(* Bounds: Faults failures or crashes. A request takes effect within one tick or never, and shows   *)
(* in the listing two ticks after that. Fairness: time passes, and the router keeps trying.         *)
(* Left out: refusals, pacing, other notices, and a restore that is quicker than the listing's lag. *)
EXTENDS Naturals
CONSTANT Faults
VARIABLES done, tried, age, flying, hidden, posted, faults, restored
vars == <<done, tried, age, flying, hidden, posted, faults, restored>>

Doubt == 3
Lag == 2

(* `age`: ticks since the last attempt. `hidden`: ticks until the newest comment is listed. *)
Init == done = FALSE /\ tried = FALSE /\ age = 0 /\ flying = FALSE /\ hidden = 0 /\ posted = 0 /\ faults = 0
        /\ restored = FALSE

IsListed == posted > 0 /\ hidden = 0
(* writing/write-once.ts: writeOnce *)
Looks == tried \/ restored
MaySend == ~done /\ ~(Looks /\ IsListed) /\ (~tried \/ age >= Doubt)
Find == ~done /\ Looks /\ IsListed /\ done' = TRUE /\ UNCHANGED <<tried, age, flying, hidden, posted, faults, restored>>
Wait == ~done /\ tried /\ ~IsListed /\ age < Doubt /\ UNCHANGED vars

Lands == posted' = posted + 1 /\ hidden' = Lag

(* writing/notices.ts: sendNotice. The attempt is on record before the request leaves. *)
Send(fate) ==
  /\ MaySend /\ tried' = TRUE /\ age' = 0 /\ restored' = restored
  /\ done' = (fate = "answered") /\ flying' = (fate = "slow")
  /\ IF fate = "answered" THEN faults' = faults ELSE faults < Faults /\ faults' = faults + 1
  /\ IF fate \in {"answered", "replyLost"} THEN Lands ELSE UNCHANGED <<posted, hidden>>

Tick == /\ ~done /\ tried /\ age < Doubt /\ age' = age + 1 /\ flying' = FALSE
        /\ IF flying THEN Lands ELSE posted' = posted /\ hidden' = (IF hidden > 0 THEN hidden - 1 ELSE 0)
        /\ UNCHANGED <<done, tried, faults, restored>>

(* The router restarts. All that it knows of the notice is in the store. *)
Crash == ~done /\ faults < Faults /\ faults' = faults + 1 /\ UNCHANGED <<done, tried, age, flying, hidden, posted, restored>>

(* runner/router.ts: inherit. A backup from before the first attempt is restored, once all is listed. *)
Restore == /\ ~restored /\ tried /\ ~flying /\ restored' = TRUE
           /\ done' = FALSE /\ tried' = FALSE /\ age' = 0 /\ hidden' = 0 /\ UNCHANGED <<flying, posted, faults>>

Trying == Find \/ Send("answered") \/ Send("replyLost") \/ Send("requestLost") \/ Send("slow")
Next == Trying \/ Wait \/ Tick \/ Crash \/ Restore
Spec == Init /\ [][Next]_vars /\ WF_vars(Trying) /\ WF_vars(Tick)

AtMostOnce == ~restored => posted <= 1
RestoreRepeatsNothing == restored => posted <= 1
ItAppears == (posted = 0) ~> (posted = 1 /\ done)
=============================================================================
