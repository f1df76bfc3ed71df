/** Ticket.tla against the engine's step. */
import { context, stepInMemory } from "./step-in-memory.ts";

const ENDING_NOTICES = ["completed", "dropped", "merged", "stopped"];

function start() {
  const { tickets, threads, notices, effects, apply, finish } = stepInMemory();
  let [clock, wire, pull] = [0, null, null];
  const last = () => [...tickets.values()].at(-1);
  const threadOf = (kind) => ({
    id: kind,
    kind,
    repo: "1",
    repoName: "a/b",
    number: 1,
    title: "",
    url: "",
    branch: kind === "pull" ? [...tickets.values()][0].branch : undefined,
  });
  const hear = (kind) =>
    apply({
      type: "heard",
      trigger: {
        id: `trigger${++clock}`,
        thread: threadOf(kind),
        kind: "comment",
        author: "maintainer",
        text: "",
        at: clock,
        mentioned: true,
      },
    });
  const close = (kind, how) => apply({ type: "closed", thread: threadOf(kind), how, at: ++clock });
  const settle = (status, read) => {
    const { id, assignment, run } = last();
    apply({ type: "workerStarted", ticket: id, assignment: assignment.id, place: "", adopted: false });
    const event = {
      type: "settled",
      run: run.number,
      read,
      ms: 0,
      outcome: { kind: "report", report: { status, summary: "" } },
    };
    apply({ type: "workerSaid", ticket: id, assignment: assignment.id, seq: ++clock, event });
  };
  hear("issue");

  return {
    Write: (kind) => (wire = kind),
    Hear: () => hear(wire),
    Close() {},
    OpenPull: () => (pull = "open"),
    Merge: () => (pull = "merged"),
    Judge: (kind, accepts) =>
      apply({
        ...finish("judge", ({ thread }) => thread === kind),
        type: "judged",
        judgement: { kind: accepts ? "accept" : "ignore", reason: "", context },
      }),
    Report: (status) => settle(status, last().messages.last),
    Overtaken: () => settle("ready", last().run.sent),
    Gone: () => apply({ ...finish("attend"), type: "workerGone", departure: { kind: "crashed", error: "" } }),
    Published() {
      const opened = pull && tickets.size === 1 ? { thread: threadOf("pull"), state: pull } : null;
      apply({
        ...finish("publish"),
        type: "published",
        publication: { kind: "published", pushed: Boolean(opened), pull: opened },
      });
    },
    Stop: () => apply({ type: "stopAsked", ticket: last().id, by: "" }),
    HearClose: () => close("issue", "closed"),
    HearMerge: () => close("pull", "merged"),
    SendAck: () =>
      apply({ ...finish("post", ({ notice }) => notice.kind === "acknowledged"), type: "posted", url: "" }),
    observe: () => ({
      pending: { issue: threads.get("issue").pending.length, pull: threads.get("pull")?.pending.length ?? 0 },
      tickets: [...tickets.values()].map(({ id, status, ended, waiting, messages, run, tries, pull, closing }) => {
        const count = (all, keep) => all.filter((effect) => effect.ticket === id && keep(effect)).length;
        const planned = effects();
        const isAck = ({ notice }) => notice?.kind === "acknowledged";
        return {
          status: ended ?? waiting?.reason ?? status,
          bound: pull !== null,
          workers: count(planned, ({ type }) => type === "attend"),
          acks: count(notices, isAck),
          ackInOutbox: count(planned, isAck) > 0,
          endNotices: count(notices, ({ notice }) => ENDING_NOTICES.includes(notice.kind)),
          live: ended
            ? null
            : {
                closing,
                crashes: tries.crash,
                unread: messages.read < messages.due,
                fresh: status === "running" && messages.due > run.sent,
              },
        };
      }),
    }),
  };
}

const view = ({ pending, tickets }) => ({
  pending,
  tickets: tickets.map(
    ({ status, bound, workers, acks, ackInOutbox, endNotices, closing, crashes, unread, fresh }) => ({
      status,
      bound,
      workers,
      acks,
      ackInOutbox,
      endNotices,
      live: ENDING_NOTICES.includes(status) ? null : { closing, crashes, unread, fresh },
    }),
  ),
});

export const ticket = { start, view };
