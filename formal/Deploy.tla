------------------------------- MODULE Deploy -------------------------------
(* Two deploys of one key with different settings, and a collector. Each step is one API call.      *)
(* The clients' clocks say anything at all; only `aged`, by the server's clock, is true.            *)
(* Bounds: one call each; "a" may crash at any step. The namespace starts empty, with a finished    *)
(* Pod, or with an unmarked one. Fairness: calls go on, and a pending Pod starts.                   *)
(* Left out: terminating and broken Pods, refusals, and lost replies.                               *)
EXTENDS Naturals, FiniteSets
VARIABLES pod, secrets, aged, pc, seen, attempt, gc, harm
vars == <<pod, secrets, aged, pc, seen, attempt, gc, harm>>

C == {"a", "b"}
None == [by |-> "none", phase |-> "none"]
With(f, c, value) == [f EXCEPT ![c] = value]
Name(c) == c
Names == {s.name : s \in secrets}
IsMarked(p) == p.by /= "foreign"
IsLive == pod.phase \in {"pending", "running"}
(* The Pod's name comes from the key alone, and the API server gives a name once. *)
NameIsFree == pod = None
Over == {"started", "failed", "crashed"}
Idle == [pc |-> "over", all |-> {}, old |-> {}, pod |-> None]

Init == /\ pod \in {None, [by |-> "old", phase |-> "finished"], [by |-> "foreign", phase |-> "finished"]}
        /\ secrets = (IF pod.by = "old" THEN {[name |-> "old", by |-> "old"]} ELSE {}) /\ aged = {}
        /\ pc = [c \in C |-> "list"] /\ seen = [c \in C |-> None] /\ attempt = [c \in C |-> "none"]
        /\ gc = [Idle EXCEPT !.pc = "secrets"] /\ harm = {}

(* api.ts: remove, with the preconditions of the read that led to it *)
IsAsRead(p) == pod = p
Remove(p) == IF IsAsRead(p)
             THEN /\ pod' = None
                  /\ harm' = harm \cup (IF pod.phase = "running" THEN {"killed"} ELSE {}) \cup (IF IsMarked(pod) THEN {} ELSE {"foreign"})
             ELSE UNCHANGED <<pod, harm>>

(* classify.ts: classify; reconcile.ts: reconcile *)
Decide(c, p) ==
  IF ~IsMarked(p) THEN "failed"
  ELSE IF p.phase = "running" THEN "started"
  ELSE IF attempt[c] = "none" THEN (IF p = None THEN "createSecret" ELSE "delete")
  ELSE IF p.phase = "pending" THEN "watch" ELSE "failed"
GoTo(c, step, p) == /\ pc' = With(pc, c, step) /\ seen' = With(seen, c, IF step \in {"delete", "watch", "drop"} THEN p ELSE None)

(* reconcile.ts: reconcile, call by call *)
Step(c) ==
  /\ gc' = gc /\ aged' = aged
  /\ CASE pc[c] = "list" ->
            /\ GoTo(c, IF attempt[c] = "lost" THEN "drop" ELSE Decide(c, pod), pod)
            /\ UNCHANGED <<pod, secrets, attempt, harm>>
       [] pc[c] = "createSecret" ->
            /\ secrets' = (IF Name(c) \in Names THEN secrets ELSE secrets \cup {[name |-> Name(c), by |-> c]})
            /\ GoTo(c, "createPod", None) /\ UNCHANGED <<pod, attempt, harm>>
       [] pc[c] = "createPod" ->
            /\ GoTo(c, "list", None) /\ secrets' = secrets
            /\ IF NameIsFree
               THEN /\ pod' = [by |-> c, phase |-> "pending"] /\ attempt' = With(attempt, c, "made")
                    /\ harm' = harm \cup (IF IsLive THEN {"twin"} ELSE {})
               ELSE pod' = pod /\ attempt' = With(attempt, c, "lost") /\ harm' = harm
       [] pc[c] = "drop" ->
            /\ secrets' = {s \in secrets : s.name /= Name(c)} /\ attempt' = With(attempt, c, "made")
            /\ GoTo(c, Decide(c, seen[c]), seen[c]) /\ UNCHANGED <<pod, harm>>
       [] pc[c] = "delete" -> Remove(seen[c]) /\ GoTo(c, "list", None) /\ UNCHANGED <<secrets, attempt>>
       [] pc[c] = "watch" -> pod /= seen[c] /\ GoTo(c, "list", None) /\ UNCHANGED <<pod, secrets, attempt, harm>>
       [] OTHER -> FALSE

Crash == pc["a"] \notin Over /\ GoTo("a", "crashed", None) /\ UNCHANGED <<pod, secrets, aged, attempt, gc, harm>>

(* The kubelet. *)
Phase(from, to) == pod.phase = from /\ pod' = [pod EXCEPT !.phase = to] /\ UNCHANGED <<secrets, aged, pc, seen, attempt, gc, harm>>

(* A Secret turns 1,200 seconds old, which is after its call's deadline. *)
Age == /\ "a" \in Names \ aged /\ pc["a"] \in Over /\ gc.pc = "secrets" /\ aged' = {"a"}
       /\ UNCHANGED <<pod, secrets, pc, seen, attempt, gc, harm>>

Sweeping(names) == IF names = {} THEN Idle ELSE [Idle EXCEPT !.pc = "allPods", !.all = names]
Unused(names, p) == IF p = None THEN names ELSE names \ {Name(p.by)}

(* collect.ts: collect, call by call *)
Collect ==
  /\ UNCHANGED <<aged, pc, seen, attempt>>
  /\ CASE gc.pc = "secrets" ->
            gc' = [Idle EXCEPT !.pc = "pods", !.all = Names, !.old = Names \cap aged] /\ UNCHANGED <<pod, secrets, harm>>
       [] gc.pc = "pods" ->
            /\ gc' = (IF pod.phase = "finished" /\ IsMarked(pod) THEN [gc EXCEPT !.pc = "deletePod", !.pod = pod]
                      ELSE Sweeping(Unused(gc.old, pod)))
            /\ UNCHANGED <<pod, secrets, harm>>
       [] gc.pc = "deletePod" ->
            /\ Remove(gc.pod) /\ secrets' = secrets
            /\ gc' = Sweeping(IF pod \in {gc.pod, None} THEN gc.old \cup (gc.all \cap {Name(gc.pod.by)}) ELSE Unused(gc.old, gc.pod))
       [] gc.pc = "allPods" ->
            /\ gc' = (IF Unused(gc.all, pod) = {} THEN Idle ELSE [gc EXCEPT !.pc = "deleteSecrets", !.all = Unused(gc.all, pod)])
            /\ UNCHANGED <<pod, secrets, harm>>
       [] gc.pc = "deleteSecrets" -> secrets' = {s \in secrets : s.name \notin gc.all} /\ gc' = Idle /\ UNCHANGED <<pod, harm>>
       [] OTHER -> FALSE

Next == Step("a") \/ Step("b") \/ Collect \/ Crash \/ Phase("pending", "running") \/ Phase("running", "finished") \/ Age
Spec == Init /\ [][Next]_vars /\ WF_vars(Step("a")) /\ WF_vars(Step("b")) /\ WF_vars(Phase("pending", "running"))

OneLivePod == "twin" \notin harm
StartedIsNeverDeleted == "killed" \notin harm
PodRunsItsOwnSecret == IsLive => \A s \in secrets : s.name = Name(pod.by) => s.by = pod.by
NoSecretInUseIsCollected == (IsLive => Name(pod.by) \in Names) /\ \A c \in C : pc[c] = "createPod" => Name(c) \in Names
UnmarkedIsUntouched == "foreign" \notin harm
EveryCallEnds == (\E c \in C : pc[c] \notin Over) ~> (\A c \in C : pc[c] \in Over)
=============================================================================
