------------------------------- MODULE Ticket -------------------------------
(* The engine's step, for one issue and the pull request that its first ticket may open.            *)
(* Bounds: after the issue, Writes comments or reviews; one close or merge; two tickets. Only the   *)
(* first is stopped or crashes, and its worker does nothing before the acknowledgement is sent.     *)
(* Fairness: what is written reaches intake, and the judge answers.                                 *)
(* Left out: the queue, budgets, checks, failed launches and reopening, which the simulation has;   *)
(* edits; and words that reach intake while older ones, from before a close, still await the judge. *)
(* Also left out: git, and a reopened pull request, whose closed ticket goes on.                    *)
EXTENDS Naturals, Sequences, FiniteSets
CONSTANT Writes
VARIABLES wire, left, pending, stale, tickets, pull, closed, news
vars == <<wire, left, pending, stale, tickets, pull, closed, news>>

Endings == {"completed", "dropped", "merged", "stopped"}
Ids == 1..Len(tickets)
IsLive(i) == tickets[i].status \notin Endings
Last == Len(tickets)
HasLive == Last > 0 /\ IsLive(Last)
T == tickets[Last]
Set(t) == tickets' = [tickets EXCEPT ![Last] = t]
Follows(thread) == HasLive /\ (thread = "issue" \/ Last = 1)

(* `fresh`: a message came after this run began. The fields from `acks` on are history. *)
New == [status |-> "running", workers |-> 1, unread |-> TRUE, fresh |-> FALSE, crashes |-> 0,
               bound |-> FALSE, closing |-> FALSE, ackInOutbox |-> TRUE,
               acks |-> 1, acksSent |-> 0, endNotices |-> 0, wasReady |-> FALSE, stoppedBy |-> "nobody",
               askedAfterClose |-> (closed /\ news = {} /\ ~stale)]
Run(t) == [t EXCEPT !.status = "running", !.workers = 1, !.fresh = FALSE]
Park(t, status) == [t EXCEPT !.status = status, !.fresh = FALSE]
End(t, how) == [Park(t, how) EXCEPT !.endNotices = @ + 1, !.wasReady = (@ /\ how = "completed"),
                                    !.unread = (@ /\ how = "completed"), !.crashes = 0, !.closing = FALSE]
Stopped(t, by) == [End(t, "stopped") EXCEPT !.stoppedBy = by]
Tell(t, count) ==
  LET told == [t EXCEPT !.unread = TRUE, !.crashes = 0] IN
  IF t.status = "publishing" THEN told
  ELSE IF t.status = "running" THEN [told EXCEPT !.fresh = TRUE]
  ELSE [Run(told) EXCEPT !.fresh = (count > 1 /\ t.workers > 0)]

Init == /\ wire = "none" /\ left = Writes /\ pending = [issue |-> 1, pull |-> 0] /\ stale = FALSE
        /\ tickets = <<>> /\ pull = "none" /\ closed = FALSE /\ news = {}

(* People, on GitHub. *)
Write(thread) == /\ wire = "none" /\ left > 0 /\ (thread = "issue" \/ pull = "open")
                 /\ wire' = thread /\ left' = left - 1
                 /\ UNCHANGED <<pending, stale, tickets, pull, closed, news>>
Close == /\ ~closed /\ pull /= "merged" /\ closed' = TRUE /\ news' = {"closed"}
         /\ UNCHANGED <<wire, left, pending, stale, tickets, pull>>
Merge == /\ pull = "open" /\ wire /= "pull" /\ ~closed
         /\ pull' = "merged" /\ news' = {"merged", "closed"}
         /\ UNCHANGED <<wire, left, pending, stale, tickets, closed>>

(* step/triggers.ts: heard *)
Hear == /\ wire /= "none" /\ ~stale /\ wire' = "none"
        /\ IF Follows(wire) /\ pending[wire] = 0 /\ T.status /= "review"
           THEN /\ Set(Tell([T EXCEPT !.bound = @ \/ wire = "pull"], 1)) /\ pending' = pending
           ELSE /\ pending' = [pending EXCEPT ![wire] = @ + 1] /\ tickets' = tickets
        /\ UNCHANGED <<left, stale, pull, closed, news>>

(* step/triggers.ts: judged *)
Verdict(thread, accepts) ==
  IF Follows(thread) /\ (accepts \/ T.status /= "review") THEN "followUp"
  ELSE IF ~Follows(thread) /\ thread = "issue" /\ stale THEN "withdrawn"
  ELSE IF accepts THEN "accept" ELSE "ignore"
Judge(thread, accepts) ==
  /\ pending[thread] > 0
  /\ Verdict(thread, accepts) /= "accept" \/ (thread = "issue" /\ Last < 2)
  /\ tickets' = (IF Verdict(thread, accepts) = "followUp" THEN [tickets EXCEPT ![Last] = Tell(T, pending[thread])]
                 ELSE IF Verdict(thread, accepts) = "accept" THEN Append(tickets, New) ELSE tickets)
  /\ pending' = [pending EXCEPT ![thread] = (IF Verdict(thread, accepts) = "ignore" THEN @ - 1 ELSE 0)]
  /\ stale' = (stale /\ (thread = "pull" \/ (Verdict(thread, accepts) = "ignore" /\ pending.issue > 1)))
  /\ UNCHANGED <<wire, left, pull, closed, news>>

OnlyTickets == UNCHANGED <<wire, left, pending, stale, pull, closed, news>>
IsRunning == HasLive /\ T.status = "running" /\ (Last = 2 \/ ~T.ackInOutbox)

(* step/workers.ts: reported, by an agent that has had every message *)
Report(status) ==
  /\ IsRunning /\ OnlyTickets
  /\ LET read == [T EXCEPT !.unread = FALSE] IN
     Set(IF status = "ready" THEN [Park(read, "publishing") EXCEPT !.wasReady = TRUE]
         ELSE IF status = "blocked" THEN Park(read, "question") ELSE End(read, "dropped"))

(* step/workers.ts: settled, with a later message outstanding *)
Overtaken == IsRunning /\ T.fresh /\ Set(Run(T)) /\ OnlyTickets

(* step/workers.ts: gone *)
Gone ==
  /\ Last = 1 /\ ~T.ackInOutbox /\ T.workers > 0 /\ OnlyTickets
  /\ LET t == [T EXCEPT !.workers = @ - 1]
         crashed == [t EXCEPT !.crashes = @ + 1, !.unread = TRUE] IN
     Set(IF t.status /= "running" THEN t ELSE IF t.crashes = 0 THEN Run(crashed) ELSE Park(crashed, "crashed"))

(* writing/publish.ts: pushAndOpen. The router learns of it only with Published, or on sight. *)
OpenPull == /\ Last = 1 /\ T.status = "publishing" /\ ~T.closing /\ pull = "none" /\ pull' = "open"
            /\ UNCHANGED <<wire, left, pending, stale, tickets, closed, news>>

(* step/pulls.ts: published *)
Published ==
  /\ HasLive /\ T.status = "publishing" /\ OnlyTickets
  /\ LET t == [T EXCEPT !.closing = FALSE, !.bound = (Last = 1 /\ pull /= "none")] IN
     Set(IF t.bound /\ pull = "merged" THEN End(t, "merged")
         ELSE IF T.closing /\ ~t.bound THEN Stopped(t, "close")
         ELSE IF t.unread THEN Run(t)
         ELSE IF t.bound THEN Park(t, "review") ELSE End(t, "completed"))

(* step/triggers.ts: stop *)
Stop == /\ HasLive /\ Last = 1 /\ Set(Stopped(T, "person")) /\ stale' = FALSE
        /\ pending' = [issue |-> 0, pull |-> IF T.bound THEN 0 ELSE pending.pull]
        /\ UNCHANGED <<wire, left, pull, closed, news>>

(* step/pulls.ts: closed, for the issue *)
HearClose ==
  /\ "closed" \in news /\ news' = news \ {"closed"} /\ UNCHANGED <<wire, left, pull, closed>>
  /\ IF HasLive /\ T.bound
     THEN /\ stale' = (pending.issue > 0) /\ UNCHANGED <<tickets, pending>>
     ELSE /\ pending' = [pending EXCEPT !.issue = 0] /\ stale' = FALSE
          /\ IF ~HasLive THEN tickets' = tickets
             ELSE Set(IF T.status = "publishing" THEN [T EXCEPT !.closing = TRUE] ELSE Stopped(T, "close"))

(* step/pulls.ts: closed, for the pull request *)
HearMerge ==
  /\ "merged" \in news /\ news' = news \ {"merged"} /\ pending' = [pending EXCEPT !.pull = 0]
  /\ UNCHANGED <<wire, left, stale, pull, closed>>
  /\ IF ~(HasLive /\ T.bound) THEN tickets' = tickets
     ELSE Set(IF T.status = "publishing" THEN [T EXCEPT !.closing = TRUE] ELSE End(T, "merged"))

(* runner/performer.ts: post *)
SendAck == /\ Last = 1 /\ T.ackInOutbox /\ OnlyTickets
           /\ Set([T EXCEPT !.ackInOutbox = FALSE, !.acksSent = @ + 1])

Judging == Judge("issue", TRUE) \/ Judge("issue", FALSE) \/ Judge("pull", TRUE) \/ Judge("pull", FALSE)
Next == Write("issue") \/ Write("pull") \/ Close \/ Merge \/ Hear \/ Judging \/
        Report("ready") \/ Report("blocked") \/ Report("cancelled") \/ Overtaken \/ Gone \/
        OpenPull \/ Published \/ Stop \/ HearClose \/ HearMerge \/ SendAck
Spec == Init /\ [][Next]_vars /\ WF_vars(Hear) /\ WF_vars(Judging)

I1_StopIsFinal == \A i \in Ids : tickets[i].stoppedBy /= "nobody" => tickets[i].status = "stopped"
I2_CompletedWasReady == \A i \in Ids : tickets[i].status = "completed" => tickets[i].wasReady
I3_OneWorker == \A i \in Ids : tickets[i].workers <= 1
I4_OneLiveTicket == Cardinality({i \in Ids : IsLive(i)}) <= 1
I5_OneAcknowledgement == \A i \in Ids : tickets[i].acks = 1 /\ tickets[i].acksSent <= 1
I6_SentStaysSent == \A i \in Ids : tickets[i].acksSent > 0 => ~tickets[i].ackInOutbox
MergeIsNoStop == pull = "merged" => tickets[1].stoppedBy /= "close"
CloseStops == (closed /\ news = {} /\ HasLive /\ ~T.bound /\ ~T.closing) => T.askedAfterClose
OneCrashRetry == \A i \in Ids : tickets[i].crashes > 1 => tickets[i].status /= "running"
ReviewsReachTheWorker == \A i \in Ids : tickets[i].status \in {"review", "question", "completed"} => ~tickets[i].unread
OneEndingNotice == \A i \in Ids : tickets[i].endNotices = (IF IsLive(i) THEN 0 ELSE 1)
MessagesReachIntake == (wire /= "none") ~> (wire = "none")
=============================================================================
