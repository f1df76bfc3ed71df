/** Plan.tla against the engine's step. */
import { stepKey } from "../../packages/engine/src/index.ts";
import { context, stepInMemory } from "./step-in-memory.ts";

const NAMES = ["a", "b", "c"];
const threadOf = (id) => ({ id, kind: "issue", repo: "1", repoName: "a/b", number: 1, title: "", url: id });

function start() {
  const { tickets, notices, effects, apply, finish } = stepInMemory();
  let clock = 0;
  const on = (name) => [...tickets.values()].find(({ thread }) => thread.id === name);
  const statusOf = (ticket) => ticket?.ended ?? ticket?.waiting?.reason ?? ticket?.status ?? "none";
  const hear = (name, text) => {
    const trigger = { id: `trigger${++clock}`, thread: threadOf(name), kind: "comment", author: "maintainer", text };
    apply({ type: "heard", trigger: { ...trigger, at: clock, mentioned: true } });
  };
  const report = (name, report) => {
    const { id, assignment, run, messages } = on(name);
    const outcome = { kind: "report", report: { summary: "", ...report } };
    const event = { type: "settled", run: run.number, read: messages.last, ms: 0, outcome };
    apply({ type: "workerSaid", ticket: id, assignment: assignment.id, seq: ++clock, event });
  };
  const opened = (name) => {
    const key = stepKey(on("parent").approvedPlan, NAMES.indexOf(name) + 1);
    apply({ type: "stepOpened", parent: "parent", key, thread: threadOf(name), at: ++clock });
  };

  hear("parent", "Do it");
  apply({ ...finish("judge"), type: "judged", judgement: { kind: "accept", reason: "", context } });
  report("parent", {
    status: "planned",
    steps: NAMES.map((title) => ({ title, body: "", after: title === "c" ? [1, 2] : [] })),
  });
  apply({
    type: "noticeSeen",
    thread: threadOf("parent"),
    notice: notices.at(-1).notice.id,
    byOurAccount: true,
    at: ++clock,
  });

  return {
    Approve: () => hear("parent", "/approve"),
    Send() {},
    Opened(name) {
      finish("openStep", ({ step }) => NAMES[step - 1] === name);
      opened(name);
    },
    Polled: opened,
    Finish(name) {
      report(name, { status: "ready" });
      apply({ ...finish("publish"), type: "published", publication: { kind: "published", pushed: false, pull: null } });
    },
    GiveUp: (name) => hear(name, "/stop"),
    Comment: () => hear("c", "Go on"),
    Stop: () => hear("parent", "/stop"),
    observe: () => ({
      parent: statusOf(on("parent")),
      step: Object.fromEntries(NAMES.map((name) => [name, statusOf(on(name))])),
      owed: effects().flatMap(({ type, step }) => (type === "openStep" ? NAMES[step - 1] : [])),
    }),
  };
}

export const plan = { start, view: ({ parent, step, owed }) => ({ parent, step, owed: [...owed.values()].sort() }) };
