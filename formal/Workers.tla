------------------------------- MODULE Workers -------------------------------
(* One ticket's workers, their tabs and their records, on the router's machine.                     *)
(* Bounds: two assignments, one after the other. A dead worker's tab always stays as a shell.       *)
(* Fairness: the router attends to its records, and sweeps.                                         *)
(* Left out: workspaces, the link, a crash in the middle of a launch, and a worker that is started  *)
(* ahead of its ticket.                                                                             *)
EXTENDS Naturals, FiniteSets
VARIABLES record, process, tab, attended, dismissed, hasEnded
vars == <<record, process, tab, attended, dismissed, hasEnded>>

W == {"a", "b"}
Each(value) == [w \in W |-> value]
With(f, w, value) == [f EXCEPT ![w] = value]
IsAlive(w) == process[w] \in {"busy", "idle"}

Init == /\ record = Each("none") /\ process = Each("none") /\ tab = Each(FALSE)
        /\ attended = Each(FALSE) /\ dismissed = Each(FALSE) /\ hasEnded = Each(FALSE)

(* step/scheduling.ts: startRun *)
Plan(w) == /\ record[w] = "none" /\ (w = "b" => record["a"] = "ended")
           /\ record' = With(record, w, "live") /\ UNCHANGED <<process, tab, attended, dismissed, hasEnded>>

Departs(w) == /\ record' = With(record, w, "ended") /\ hasEnded' = With(hasEnded, w, TRUE)
              /\ tab' = With(tab, w, FALSE) /\ attended' = With(attended, w, FALSE)

(* herdr-workers/host.ts: open *)
Attend(w) ==
  /\ record[w] = "live" /\ ~attended[w] /\ dismissed' = dismissed
  /\ IF process[w] = "dead" THEN Departs(w) /\ process' = process
     ELSE /\ attended' = With(attended, w, TRUE) /\ UNCHANGED <<record, hasEnded>>
          /\ IF process[w] = "none" THEN process' = With(process, w, "busy") /\ tab' = With(tab, w, TRUE)
             ELSE UNCHANGED <<process, tab>>

(* The agent's run ends. *)
Settle(w) == /\ process[w] = "busy" /\ process' = With(process, w, "idle")
             /\ UNCHANGED <<record, tab, attended, dismissed, hasEnded>>

(* local/handle.ts: follow, if a router is there to see it *)
Die(w) == /\ IsAlive(w) /\ process' = With(process, w, "dead") /\ dismissed' = dismissed
          /\ IF attended[w] THEN Departs(w) ELSE UNCHANGED <<record, tab, attended, hasEnded>>

RouterCrash == /\ \E w \in W : attended[w]
               /\ attended' = Each(FALSE) /\ UNCHANGED <<record, process, tab, dismissed, hasEnded>>

(* An older database is restored. *)
Forget(w) == /\ record[w] = "live" /\ ~attended[w] /\ record' = With(record, w, "lost")
             /\ UNCHANGED <<process, tab, attended, dismissed, hasEnded>>

(* herdr-workers/host.ts: sweepWorkers; sweep-rule.ts: sweepRule *)
Rule(w) == IF record[w] = "live" THEN "keep" ELSE IF IsAlive(w) THEN "dismiss" ELSE "remove"
Sweep == /\ tab' = [w \in W |-> tab[w] /\ Rule(w) /= "remove"]
         /\ dismissed' = [w \in W |-> dismissed[w] \/ Rule(w) = "dismiss"]
         /\ UNCHANGED <<record, process, attended, hasEnded>>

Attending == Attend("a") \/ Attend("b")
Next == Plan("a") \/ Plan("b") \/ Attending \/ Settle("a") \/ Settle("b") \/ Die("a") \/ Die("b") \/
        RouterCrash \/ Forget("a") \/ Forget("b") \/ Sweep
Spec == Init /\ [][Next]_vars /\ WF_vars(Attending) /\ WF_vars(Sweep)

HasDeadTab == \E w \in W : process[w] = "dead" /\ tab[w]
W1_OneLiveWorker == Cardinality({w \in W : IsAlive(w)}) <= 1
W2_ALiveRecordKeepsItsTab == \A w \in W : (IsAlive(w) /\ record[w] = "live") => (tab[w] /\ ~dismissed[w])
W3_EndedStaysEnded == \A w \in W : hasEnded[w] => record[w] = "ended"
W4_NoSweepClosesAWorkingAgent == \A w \in W : process[w] = "busy" => tab[w]
W5_DeadTabsClose == HasDeadTab ~> ~HasDeadTab
=============================================================================
