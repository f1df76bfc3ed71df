-------------------------------- MODULE Link --------------------------------
(* One direction of the link. A frame stays on the network until it is lost, so it can arrive any   *)
(* number of times and in any order.                                                                *)
(* Bounds: two messages, of two parts and of one; Faults losses and restarts in all.                *)
(* Fairness: the sender's timer fires, and each frame on the network arrives.                       *)
(* Left out: the other direction, which is the same, and the unnumbered dismissal.                  *)
EXTENDS Naturals, Sequences
CONSTANT Faults
VARIABLES head, next, stored, parts, wants, received, assembling, held, applied, faults
vars == <<head, next, stored, parts, wants, received, assembling, held, applied, faults>>
sender == <<head, next, stored>>
receiver == <<received, assembling, held, applied>>

Size(seq) == IF seq = 1 THEN 2 ELSE 1

(* `stored`: the first message that the sender's store still has. `held`: parts of `assembling` so far. *)
Init == /\ head = 1 /\ next = 0 /\ stored = 1 /\ parts = {} /\ wants = {}
        /\ received = 0 /\ assembling = 0 /\ held = 0 /\ applied = <<>> /\ faults = 0

(* link/link.ts: outstanding *)
Send == head <= 2 /\ parts' = parts \cup {<<head, next>>} /\ UNCHANGED <<sender, wants, receiver, faults>>

Have(seq) == IF seq > assembling THEN 0 ELSE held
Wanted(seq, index) == IF seq <= received THEN Size(seq) ELSE (IF index = Have(seq) THEN index + 1 ELSE Have(seq))

(* link/link.ts: take *)
Take(seq, index) ==
  /\ <<seq, index>> \in parts
  /\ wants' = wants \cup {<<seq, Wanted(seq, index)>>}
  /\ UNCHANGED <<sender, parts, faults>>
  /\ \/ seq <= received /\ UNCHANGED receiver
     \/ /\ seq > received /\ Wanted(seq, index) = Size(seq)
        /\ received' = seq /\ assembling' = 0 /\ held' = 0 /\ applied' = Append(applied, seq)
     \/ /\ seq > received /\ Wanted(seq, index) < Size(seq)
        /\ assembling' = seq /\ held' = Wanted(seq, index) /\ UNCHANGED <<received, applied>>

(* link/link.ts: answered *)
Answered(seq, wanted) ==
  /\ <<seq, wanted>> \in wants /\ UNCHANGED <<stored, parts, wants, receiver, faults>>
  /\ IF seq /= head THEN UNCHANGED <<head, next>>
     ELSE IF wanted >= Size(seq) THEN head' = head + 1 /\ next' = 0 ELSE head' = head /\ next' = wanted

(* runner/router.ts: perform, which finishes the effect *)
Forget == stored < head /\ stored' = head /\ UNCHANGED <<head, next, parts, wants, receiver, faults>>

Fault == faults < Faults /\ faults' = faults + 1
LoseParts == Fault /\ parts /= {} /\ parts' = {} /\ UNCHANGED <<sender, wants, receiver>>
LoseWants == Fault /\ wants /= {} /\ wants' = {} /\ UNCHANGED <<sender, parts, receiver>>
SenderRestarts == Fault /\ head' = stored /\ next' = 0 /\ UNCHANGED <<stored, parts, wants, receiver>>
ReceiverRestarts == /\ Fault /\ assembling' = 0 /\ held' = 0 /\ received' = received
                    /\ UNCHANGED <<sender, parts, wants, applied>>

Next == Send \/ Take(1, 0) \/ Take(1, 1) \/ Take(2, 0) \/
        Answered(1, 0) \/ Answered(1, 1) \/ Answered(1, 2) \/ Answered(2, 1) \/
        Forget \/ LoseParts \/ LoseWants \/ SenderRestarts \/ ReceiverRestarts
Spec == /\ Init /\ [][Next]_vars /\ SF_vars(Send)
        /\ SF_vars(Take(1, 0)) /\ SF_vars(Take(1, 1)) /\ SF_vars(Take(2, 0))
        /\ SF_vars(Answered(1, 0)) /\ SF_vars(Answered(1, 1)) /\ SF_vars(Answered(1, 2)) /\ SF_vars(Answered(2, 1))

OnceAndInOrder == \A i \in 1..Len(applied) : applied[i] = i
AllTakeEffect == (Len(applied) < 2) ~> (Len(applied) = 2)
=============================================================================
