/** For every claim, a fault in its model that must violate it: what it is, the text to find, and what replaces it. */
export const variants = {
  Ticket: {
    I1_StopIsFinal: [
      "a crash revives an ended ticket",
      'IF t.status /= "running" THEN t',
      'IF t.status \\notin {"running", "stopped"} THEN t',
    ],
    I2_CompletedWasReady: ["any report completes", 'ELSE End(read, "dropped")', 'ELSE End(read, "completed")'],
    I3_OneWorker: ["every run gets a worker", "!.workers = 1, !.fresh", "!.workers = @ + 1, !.fresh"],
    I4_OneLiveTicket: [
      "a verdict does not look for a ticket",
      'IF Follows(thread) /\\ (accepts \\/ T.status /= "review")',
      'IF Follows(thread) /\\ T.status /= "review"',
    ],
    I5_OneAcknowledgement: [
      "a follow-up is acknowledged",
      "!.unread = TRUE, !.crashes = 0]",
      "!.unread = TRUE, !.crashes = 0, !.acks = @ + 1]",
    ],
    I6_SentStaysSent: ["a crash queues it again", "!.crashes = @ + 1,", "!.crashes = @ + 1, !.ackInOutbox = TRUE,"],
    MergeIsNoStop: [
      "a close does not wait for publishing",
      'IF T.status = "publishing" THEN [T EXCEPT !.closing = TRUE] ELSE Stopped(T, "close")',
      'Stopped(T, "close")',
    ],
    CloseStops: ["a close is passed over", 'ELSE Stopped(T, "close"))', "ELSE T)"],
    OneCrashRetry: ["every crash is retried", "IF t.crashes = 0 THEN", "IF t.crashes < 2 THEN"],
    ReviewsReachTheWorker: ["publishing forgets what came meanwhile", "ELSE IF t.unread THEN Run(t)", ""],
    OneEndingNotice: ["an ended ticket can be stopped", "Stop == /\\ HasLive", "Stop == /\\ Last > 0"],
    MessagesReachIntake: [
      "a closed issue is not read",
      'Hear == /\\ wire /= "none"',
      'Hear == /\\ ~closed /\\ wire /= "none"',
    ],
  },
  Plan: {
    NoIssueWithoutApproval: ["a plan's issues are owed at once", '"none"] /\\ owed = {}', '"none"] /\\ owed = Steps'],
    OneIssueAStep: ["an opening does not look for its issue", "issues[s] = 0 /\\", "issues[s] < 2 /\\"],
    NoStartBeforeBlockers: ["any ending counts as done", 'f[b] /= "completed"', "f[b] \\notin Over"],
    AStopIsFinalForAll: [
      "a stop passes over blocked steps",
      '{"none", "completed"} THEN',
      '{"none", "completed", "blocked"} THEN',
    ],
    ItEndsOrAsks: ["a blocker that is given up is not told of", 'THEN "deadEnd" ELSE', 'THEN "blocked" ELSE'],
  },
  Intake: {
    C1_HistoryFiresNothing: [
      "what was there counts",
      "asked' = intervals",
      "asked' = intervals + (IF wasThere THEN 1 ELSE 0)",
    ],
    C2_OneRequestAnInterval: [
      "a reopening fires at each poll",
      "asked' = intervals",
      'asked\' = (IF issue = "reopened" THEN asked + 1 ELSE intervals)',
    ],
    C3_PositionNeverAhead: [
      "a position is saved before its triggers",
      "/\\ UNCHANGED saved",
      "/\\ position' = Len(comments) /\\ UNCHANGED <<asked, outcomes, everAccepted>>",
    ],
    C4_AcceptedOnceAndForGood: [
      "seen ids live in memory",
      "/\\ UNCHANGED saved",
      "/\\ outcomes' = {} /\\ UNCHANGED <<asked, position, everAccepted>>",
    ],
    C5_NoBotIsAPerson: [
      "a bot is checked only on an open issue",
      'IF comments[i] = "bot" THEN',
      'IF comments[i] = "bot" /\\ issue = "open" THEN',
    ],
    C6_AllIsAccepted: ["a short listing is believed", "position' = Max(position, newest)", "position' = Len(comments)"],
  },
  Workers: {
    W1_OneLiveWorker: ["a replacement does not wait", 'record["a"] = "ended"', 'record["a"] /= "none"'],
    W2_ALiveRecordKeepsItsTab: [
      "a sweep goes by who is attended",
      'IF record[w] = "live" THEN "keep"',
      'IF attended[w] THEN "keep"',
    ],
    W3_EndedStaysEnded: [
      "an assignment is used again",
      'Plan(w) == /\\ record[w] = "none"',
      'Plan(w) == /\\ record[w] \\in {"none", "ended"}',
    ],
    W4_NoSweepClosesAWorkingAgent: [
      "a sweep closes all that is unowned",
      'ELSE IF IsAlive(w) THEN "dismiss" ELSE "remove"',
      'ELSE "remove"',
    ],
    W5_DeadTabsClose: ["a sweep closes nothing", 'THEN "dismiss" ELSE "remove"', 'THEN "dismiss" ELSE "keep"'],
  },
  Outbox: {
    AtMostOnce: ["the listing's lag is not waited out", "Doubt == 3", "Doubt == 2"],
    ItAppears: ["a doubtful attempt is never repeated", "(~tried \\/ age >= Doubt)", "~tried"],
    RestoreRepeatsNothing: ["only a recorded attempt is looked for", "Looks == tried \\/ restored", "Looks == tried"],
  },
  Deploy: {
    OneLivePod: ["each Pod has a name of its own", "NameIsFree == pod = None", "NameIsFree == TRUE"],
    StartedIsNeverDeleted: ["an unfenced delete", "IsAsRead(p) == pod = p", "IsAsRead(p) == TRUE"],
    PodRunsItsOwnSecret: ["a shared Secret name", "Name(c) == c", 'Name(c) == "shared"'],
    NoSecretInUseIsCollected: ["collection by the local clock", "!.old = Names \\cap aged", "!.old = Names"],
    UnmarkedIsUntouched: [
      "the collector ignores the marker",
      'pod.phase = "finished" /\\ IsMarked(pod)',
      'pod.phase = "finished"',
    ],
    EveryCallEnds: [
      "a call waits for a Pod that has finished",
      'IF p.phase = "pending" THEN "watch" ELSE "failed"',
      '"watch"',
    ],
  },
  Remote: {
    OneWorkerCounts: ["a replaced worker is still heard", "Counts(n) == n = current", "Counts(n) == n <= current"],
    SavedWorkIsNeverLost: ["a replacement starts afresh", "![n] = saved]", "![n] = {}]"],
    AReturningResultIsHeard: ["silence is taken for death", "/\\ current' = current /\\", "/\\ current' = 0 /\\"],
  },
  Link: {
    OnceAndInOrder: ["the receiver forgets what took effect", "received' = received\n", "received' = 0\n"],
    AllTakeEffect: [
      "the sender never goes back to an earlier part",
      "head' = head /\\ next' = wanted",
      "head' = head /\\ next' = (IF wanted > next THEN wanted ELSE next)",
    ],
  },
};
