/** Ticket.tla against the engine's step. */
import { defaultPolicy, initialRouterState, step } from "../../packages/engine/src/index.ts";

const ENDING_NOTICES = ["completed", "dropped", "merged", "stopped"];
const context = {
  title: "",
  body: { author: "maintainer", text: "", trusted: true },
  history: [],
  assignees: [],
  images: [],
};

function start() {
  const [tickets, threads, notices] = [new Map(), new Map(), []];
  let [router, effects, clock, wire, pull] = [initialRouterState, [], 0, null, null];
  const copy = (record) => record && JSON.parse(JSON.stringify(record));
  const idsWith = (keep) => [...tickets.values()].filter(keep).map(({ id }) => id);
  const reader = {
    router: () => copy(router),
    thread: (id) => copy(threads.get(id)),
    ticket: (id) => copy(tickets.get(id)),
    ticketIds: (status) => idsWith((ticket) => ticket.status === status),
    oldestQueued: () => reader.ticketIds("queued"),
    ticketIdOnBranch: (_, branch) => idsWith((ticket) => !ticket.ended && ticket.branch === branch)[0],
  };
  function apply(fact) {
    const changes = step(reader, fact, { now: 0, newId: () => `id${++clock}`, policy: defaultPolicy });
    router = changes.router ?? router;
    for (const ticket of changes.tickets) tickets.set(ticket.id, ticket);
    for (const thread of changes.threads) threads.set(thread.id, thread);
    effects = [...effects.filter(({ lane }) => !changes.cancelled.includes(lane)), ...changes.effects];
    notices.push(...changes.effects.flatMap(({ effect }) => (effect.type === "post" ? effect : [])));
  }
  /** The code must have asked for each effect that the model carries out. */
  function finish(what, keep = () => true) {
    const index = effects.findIndex(({ effect }) => effect.type === what && keep(effect));
    if (index < 0) throw new Error(`The step planned no ${what}.`);
    return effects.splice(index, 1)[0].effect;
  }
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
        const planned = effects.map(({ effect }) => effect);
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
