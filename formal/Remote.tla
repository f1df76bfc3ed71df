------------------------------- MODULE Remote -------------------------------
(* A remote worker's life. Pod 1 has a ticket's run, and Pod 2 may replace it. Nothing passes between a  *)
(* Pod and the router but in Exchange, so a partition or a router's absence can be of any length.        *)
(* Bounds: two Pods, one commit each; Faults cuts, freezes, deaths and restarts in all.                  *)
(* Fairness: a Pod that is cut off or frozen returns, and one that can be reached is heard.              *)
(* Left out: single frames (see Link), the provider's inner steps (see Deploy), and stops.               *)
EXTENDS Naturals
CONSTANT Faults
VARIABLES pod, has, reach, overdue, standby, current, saved, everSaved, heard, faults
vars == <<pod, has, reach, overdue, standby, current, saved, everSaved, heard, faults>>
router == <<standby, current, saved, everSaved, heard>>

(* `has`: the commits on each Pod's disk, each named by the Pod that made it. `reach` is Pod 1's.        *)
(* `overdue`: how far its silence has gone. `standby`: what became of a second key. `current`: the Pod    *)
(* whose words count. `heard`: the Pods whose results were taken.                                        *)
Init == /\ pod = <<"working", "none">> /\ has = <<{}, {}>> /\ reach = "up" /\ overdue = 0 /\ standby = "none"
        /\ current = 1 /\ saved = {} /\ everSaved = {} /\ heard = {} /\ faults = 0

IsAlive(n) == pod[n] \in {"greeting", "working", "finished"}
CanWork(n) == pod[n] = "working" /\ (n = 2 \/ reach /= "frozen")
CanSpeak(n) == IsAlive(n) /\ (n = 2 \/ reach = "up")

Commit(n) == /\ CanWork(n) /\ n \notin has[n] /\ has' = [has EXCEPT ![n] = @ \cup {n}]
             /\ UNCHANGED <<pod, reach, overdue, router, faults>>
Finish(n) == /\ CanWork(n) /\ n \in has[n] /\ pod' = [pod EXCEPT ![n] = "finished"]
             /\ UNCHANGED <<has, reach, overdue, router, faults>>

Fault == faults < Faults /\ faults' = faults + 1 /\ heard = {}
Cut == Fault /\ IsAlive(1) /\ reach = "up" /\ current = 1 /\ reach' = "cut" /\ UNCHANGED <<pod, has, overdue, router>>
Freeze == Fault /\ IsAlive(1) /\ reach = "up" /\ current = 1 /\ reach' = "frozen" /\ UNCHANGED <<pod, has, overdue, router>>
Return == reach /= "up" /\ reach' = "up" /\ UNCHANGED <<pod, has, overdue, router, faults>>
Die == /\ Fault /\ IsAlive(1) /\ current = 1 /\ pod' = [pod EXCEPT ![1] = "dead"] /\ reach' = "up"
       /\ UNCHANGED <<has, overdue, router>>
RouterRestarts == Fault /\ overdue' = 0 /\ UNCHANGED <<pod, has, reach, router>>

IsAwaited == current = 1 /\ heard = {} /\ pod[2] = "none" /\ ~CanSpeak(1)

(* host/handle.ts: probe. A deploy of the same key starts a Pod only if the first has ended. *)
Probe == /\ IsAwaited /\ (overdue = 0 \/ (overdue = 1 /\ pod[1] = "dead")) /\ overdue' = 1
         /\ pod' = (IF pod[1] = "dead" THEN [pod EXCEPT ![2] = "greeting"] ELSE pod)
         /\ current' = current /\ UNCHANGED <<has, reach, standby, saved, everSaved, heard, faults>>

(* host/channel.ts: addStandby. After a long silence, another key is deployed beside the first. *)
Standby == /\ IsAwaited /\ overdue = 1 /\ IsAlive(1) /\ overdue' = 2
           /\ standby' = "waiting" /\ pod' = [pod EXCEPT ![2] = "greeting"]
           /\ UNCHANGED <<has, reach, current, saved, everSaved, heard, faults>>

Counts(n) == n = current
MayTakeOver(n) == pod[n] = "greeting" /\ standby /= "dropped"

(* harness/outbox.ts and host/checkpoint-store.ts: the checkpoint goes first, and then the result. *)
Report(n) == /\ saved' = has[n] /\ everSaved' = everSaved \cup has[n]
             /\ heard' = (IF pod[n] = "finished" THEN heard \cup {n} ELSE heard)
             /\ standby' = (IF standby = "waiting" THEN "dropped" ELSE standby)
             /\ overdue' = 0 /\ UNCHANGED <<pod, has, current>>

(* host/launch.ts and harness/checkpoints.ts: download *)
TakeOver(n) == /\ current' = n /\ pod' = [pod EXCEPT ![n] = "working"] /\ has' = [has EXCEPT ![n] = saved]
               /\ standby' = "none" /\ overdue' = 0 /\ UNCHANGED <<saved, everSaved, heard>>

(* host/channel.ts: turnAway *)
TurnAway(n) == pod' = [pod EXCEPT ![n] = "dismissed"] /\ UNCHANGED <<has, overdue, router>>

Exchange(n) == /\ CanSpeak(n) /\ UNCHANGED <<reach, faults>>
               /\ \/ Counts(n) /\ Report(n)
                  \/ ~Counts(n) /\ MayTakeOver(n) /\ TakeOver(n)
                  \/ ~Counts(n) /\ ~MayTakeOver(n) /\ TurnAway(n)

Next == Commit(1) \/ Commit(2) \/ Finish(1) \/ Finish(2) \/ Exchange(1) \/ Exchange(2) \/
        Cut \/ Freeze \/ Return \/ Die \/ RouterRestarts \/ Probe \/ Standby
Spec == Init /\ [][Next]_vars /\ WF_vars(Return) /\ WF_vars(Exchange(1)) /\ WF_vars(Exchange(2))

OneWorkerCounts == \A n \in heard : n = current
SavedWorkIsNeverLost == \A commit \in everSaved : commit \in saved
AReturningResultIsHeard == (pod[1] = "finished") ~> (1 \in heard \/ pod[1] = "dead" \/ current = 2)
=============================================================================
