------------------------------- MODULE Intake -------------------------------
(* Reading one issue and its comments from GitHub's listings, after the first look.                 *)
(* Bounds: Comments comments, one close and reopening, Faults crashes or unreadable permissions,    *)
(* and one listing that comes back short. Things happen further apart than the reads' overlap.      *)
(* Fairness: polls keep happening. Left out: pages, reviews, and several things in one second.      *)
EXTENDS Naturals, Sequences, FiniteSets
CONSTANTS Comments, Faults
VARIABLES wasThere, issue, intervals, comments, asked, outcomes, position, newest, faults, short, everAccepted
vars == <<wasThere, issue, intervals, comments, asked, outcomes, position, newest, faults, short, everAccepted>>
github == <<wasThere, issue, intervals, comments>>
saved == <<asked, outcomes, position, everAccepted>>

Ids == 1..Len(comments)
Max(a, b) == IF a > b THEN a ELSE b
Accepted == {o.id : o \in outcomes}
Unaccepted == Ids \ Accepted

(* `intervals` counts the times that the issue has become open since the first look. *)
Init == /\ wasThere \in BOOLEAN /\ issue = (IF wasThere THEN "open" ELSE "none") /\ intervals = 0
        /\ comments = <<>> /\ asked = 0 /\ outcomes = {} /\ position = 0 /\ newest = 0
        /\ faults = 0 /\ short = FALSE /\ everAccepted = {}

(* People, on GitHub. *)
Move(from, to) == /\ issue = from /\ issue' = to /\ intervals' = (IF to = "closed" THEN intervals ELSE intervals + 1)
                  /\ UNCHANGED <<wasThere, comments, saved, newest, faults, short>>
Comment(by) == /\ issue /= "none" /\ Len(comments) < Comments /\ comments' = Append(comments, by)
               /\ UNCHANGED <<wasThere, issue, intervals, saved, newest, faults, short>>

(* reading/listing.ts: scan; reading/repo-poller.ts: readListings; runner/router.ts: commit *)
Read(shown) ==
  LET taken == {i \in shown : i >= position /\ i \notin Accepted} IN
  /\ outcomes' = outcomes \cup {[id |-> i, as |-> IF comments[i] = "bot" THEN "filtered" ELSE "heard", nth |-> 1] : i \in taken}
  /\ everAccepted' = everAccepted \cup taken
  /\ asked' = intervals
  /\ position' = Max(position, newest) /\ newest' = Len(comments)
  /\ UNCHANGED <<github, faults>>
Poll == Read(Ids) /\ short' = short
ShortPoll == ~short /\ Unaccepted = {1, 2} /\ Read({2}) /\ short' = TRUE

(* reading/events.ts: resolveAll, when a permission cannot be read *)
HeldPoll == /\ faults < Faults /\ asked = intervals /\ Unaccepted /= {}
            /\ \A i \in Unaccepted : comments[i] = "person"
            /\ faults' = faults + 1 /\ UNCHANGED <<github, saved, newest, short>>

(* The router dies having read, and before its one transaction. *)
Crash == /\ faults < Faults /\ faults' = faults + 1 /\ newest' = 0
         /\ UNCHANGED <<github, short>> /\ UNCHANGED saved

Next == Move("none", "open") \/ Move("open", "closed") \/ Move("closed", "reopened") \/
        Comment("person") \/ Comment("bot") \/ Poll \/ ShortPoll \/ HeldPoll \/ Crash
Spec == Init /\ [][Next]_vars /\ WF_vars(Poll)

C1_HistoryFiresNothing == (wasThere /\ issue /= "reopened") => asked = 0
C2_OneRequestAnInterval == asked <= intervals
C3_PositionNeverAhead == \A i \in Ids : i <= position => i \in Accepted
C4_AcceptedOnceAndForGood == everAccepted = Accepted /\ \A o \in outcomes : o.nth = 1
C5_NoBotIsAPerson == \A o \in outcomes : comments[o.id] = "bot" => o.as = "filtered"
C6_AllIsAccepted == (Unaccepted /= {} \/ asked < intervals) ~> (Unaccepted = {} /\ asked = intervals)
=============================================================================
