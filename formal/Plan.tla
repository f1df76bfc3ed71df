-------------------------------- MODULE Plan --------------------------------
(* A posted plan of three steps, of which "c" comes after "a" and "b".                              *)
(* Fairness: the router opens the issues that it owes, and each run ends.                           *)
(* Left out: revisions, budgets, slots, pull requests, the forge's own blockers, and a step that is *)
(* asked for again. That a write in doubt is not sent twice is Outbox's claim.                      *)
EXTENDS Naturals
VARIABLES parent, step, owed, issues, waived, approved
vars == <<parent, step, owed, issues, waived, approved>>

Steps == {"a", "b", "c"}
After(s) == IF s = "c" THEN {"a", "b"} ELSE {}
Earlier(s) == IF s = "b" THEN {"a"} ELSE After(s)
Blocked == {"blocked", "deadEnd"}
Over == {"completed", "stopped"}

(* `step`: each one's ticket. `owed`: openings in the outbox. `issues`: how many the forge has for each step. *)
Init == /\ parent = "plan" /\ step = [s \in Steps |-> "none"] /\ owed = {}
        /\ issues = [s \in Steps |-> 0] /\ waived = {} /\ approved = FALSE

(* step/blocked.ts: waitIfBlocked *)
Gate(f, w, s) ==
  LET left == {b \in After(s) : f[b] /= "completed" /\ b \notin w} IN
  IF left = {} THEN "running" ELSE IF \E b \in left : f[b] = "stopped" THEN "deadEnd" ELSE "blocked"

(* step/steps.ts: trackPlans *)
Track(f, w) ==
  /\ step' = [s \in Steps |-> IF f[s] \in Blocked THEN Gate(f, w, s) ELSE f[s]]
  /\ waived' = w
  /\ parent' = (IF \A s \in Steps : f[s] = "completed" THEN "completed"
                ELSE IF \A s \in Steps : f[s] \in Over THEN "stepsGivenUp" ELSE "steps")

(* step/plans.ts: approveByComment. People can say it any number of times. *)
Approve == /\ parent \notin Over /\ approved' = TRUE /\ UNCHANGED <<step, issues, waived>>
           /\ IF parent = "plan" THEN parent' = "steps" /\ owed' = Steps ELSE UNCHANGED <<parent, owed>>

IsNext(s) == s \in owed /\ Earlier(s) \cap owed = {}
(* writing/steps.ts: openStep *)
Send(s) == /\ IsNext(s) /\ issues[s] = 0 /\ issues' = [issues EXCEPT ![s] = @ + 1]
           /\ UNCHANGED <<parent, step, owed, waived, approved>>

(* step/steps.ts: onStepOpened, from the effect's result and from a poll, in either order. *)
Take(s) == IF step[s] = "none" /\ parent /= "stopped" THEN Track([step EXCEPT ![s] = "blocked"], waived)
           ELSE UNCHANGED <<parent, step, waived>>
Opened(s) == IsNext(s) /\ issues[s] > 0 /\ owed' = owed \ {s} /\ Take(s) /\ UNCHANGED <<issues, approved>>
Polled(s) == issues[s] > 0 /\ Take(s) /\ UNCHANGED <<owed, issues, approved>>

Finish(s) == step[s] = "running" /\ Track([step EXCEPT ![s] = "completed"], waived) /\ UNCHANGED <<owed, issues, approved>>
GiveUp(s) == /\ step[s] \in Blocked \cup {"running"} /\ Track([step EXCEPT ![s] = "stopped"], waived)
             /\ UNCHANGED <<owed, issues, approved>>

(* step/blocked.ts: waiveDeadEnds. A comment on a ticket that is only blocked starts nothing. *)
Comment == /\ step["c"] \in Blocked /\ Track(step, waived \cup {b \in After("c") : step[b] = "stopped"})
           /\ UNCHANGED <<owed, issues, approved>>

(* step/steps.ts: stopSteps *)
Stop == /\ parent \notin Over /\ parent' = "stopped" /\ owed' = {}
        /\ step' = [s \in Steps |-> IF step[s] \in {"none", "completed"} THEN step[s] ELSE "stopped"]
        /\ UNCHANGED <<issues, waived, approved>>

Working == \/ Send("a") \/ Send("b") \/ Send("c") \/ Opened("a") \/ Opened("b") \/ Opened("c")
           \/ Finish("a") \/ Finish("b") \/ Finish("c")
Next == \/ Working \/ Polled("a") \/ Polled("b") \/ Polled("c") \/ GiveUp("a") \/ GiveUp("b") \/ GiveUp("c")
        \/ Approve \/ Comment \/ Stop
Spec == Init /\ [][Next]_vars /\ WF_vars(Working)

NoIssueWithoutApproval == \A s \in Steps : issues[s] > 0 => approved
OneIssueAStep == \A s \in Steps : issues[s] <= 1
NoStartBeforeBlockers ==
  step["c"] \in {"running", "completed"} => \A b \in After("c") : step[b] = "completed" \/ (step[b] = "stopped" /\ b \in waived)
AStopIsFinalForAll == parent = "stopped" => \A s \in Steps : step[s] \in Over \cup {"none"}
ItEndsOrAsks == approved ~> (parent \in Over \cup {"stepsGivenUp"} \/ step["c"] = "deadEnd")
=============================================================================
