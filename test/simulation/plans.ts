/** Plans in a history: what can happen to them, and their claims, which are checked from GitHub's side. */
import { parseNoticeId } from "../../packages/engine/src/index.ts";

const PLANS = [[[]], [[], [1]], [[], [], [1, 2]], [[], [1], [2]]];

const kindOf = ({ author, body }) => author === "robot" && parseNoticeId(/superagent:(\w+)/.exec(body)[1]).kind;

/** What the marker and the text of a step's issue say. */
export function stepIn({ body }) {
  const [, parent, plan, number] = /superagent:step_(\d+)_(\w+)_(\d+) /.exec(body) ?? [];
  const after = /After steps? ([\d, ]+)/.exec(body)?.[1].split(", ").map(Number) ?? [];
  return plan ? { parent: Number(parent), plan, number: Number(number), after } : null;
}

export function planActions({ world, record }) {
  const { repo } = world;
  return {
    async plan(which, how) {
      if (!world.host.live.some(({ run }) => run)) await world.pass(20);
      const running = world.host.live.filter(({ run }) => run);
      const worker = running[which % running.length];
      if (!worker) return;
      const said = `report${record.reports.length + 1}x`;
      record.reports.push({ said, worker });
      worker.read();
      worker.report("planned", said, {
        steps: PLANS[how % PLANS.length].map((after) => ({ title: "A step", body: "", after })),
      });
    },
    async approve(which, how) {
      const plans = repo.comments.filter((comment) => kindOf(comment) === "planned");
      repo.comment(how % 7 ? "maintainer" : "stranger", plans[which % plans.length]?.number ?? 1, "/approve");
      await world.pass(20);
    },
  };
}

/** What is wrong with a run that is starting just now. */
export function earlyStarts({ world, record }, worker) {
  const { repo } = world;
  const ticket = world.store.ticket(worker.launch.ticket);
  const step = worker.heard.includes("## The plan") && stepIn(repo.item(ticket.thread.number));
  if (!step) return [];
  record.stepRuns++;
  const faults = [];
  const onParent = repo.thread(step.parent);
  const sincePlan = onParent.slice(onParent.findIndex(({ body }) => body.includes(step.plan)));
  if (sincePlan.some((comment) => kindOf(comment) === "stopped"))
    faults.push("a step ran after its parent was stopped");
  // A person has written since a blocker was given up. The router may have heard both at once.
  const isWaived = (issue) =>
    repo.thread(ticket.thread.number).some(({ author }) => author !== "robot" && author !== "stranger") &&
    world.tickets.some(({ thread, ended }) => thread.number === issue.number && ended && ended !== "merged");
  const isMerged = (issue) => repo.pulls().some(({ pull }) => pull.mergedAt && pull.head.includes(`/${issue.number}-`));
  const isReported = (issue) =>
    record.reports.some(({ branch, head }) => !head && branch?.includes(`/${issue.number}-`)) &&
    world.tickets.some(({ thread, ended }) => thread.number === issue.number && ended === "completed");
  const isClosed = ({ closedAt, closedAs }) => closedAt !== null && closedAs === "completed";
  const isReopened = repo.events.some(({ event }) => event === "reopened");
  for (const number of step.after) {
    const issue = repo.items.find((item) => stepIn(item)?.plan === step.plan && stepIn(item).number === number);
    if (!issue || !(isMerged(issue) || isReported(issue) || isClosed(issue) || isWaived(issue) || isReopened))
      faults.push("a step started before its blocker was done");
  }
  return faults;
}

/** What is wrong once all has come to rest. */
export function planFaults({ world }) {
  const { repo, tickets } = world;
  const faults = [];
  const steps = repo.items.flatMap((item) => (stepIn(item) ? { ...stepIn(item), id: item.id } : []));
  if (new Set(steps.map(({ plan, number }) => `${plan}:${number}`)).size < steps.length)
    faults.push("a step has two issues");
  for (const { parent, plan, id } of steps) {
    const posted = repo.thread(parent).find(({ body }) => body.includes(plan));
    const isApproval = (one) =>
      one.author === "maintainer" && one.firstBody === "/approve" && one.id > posted.id && one.id < id;
    if (!repo.thread(parent).some(isApproval)) faults.push("an issue was opened without approval");
  }
  for (const { id, ended, approvedPlan, thread } of tickets.filter(({ approvedPlan }) => approvedPlan)) {
    const hasLiveStep = tickets.some(({ step, ended }) => step?.parent === id && !ended);
    if (ended && hasLiveStep) faults.push("a step outlived its parent");
    if (!ended && approvedPlan.steps.some((step) => !step.thread))
      faults.push(`a step of #${thread.number} has no issue`);
  }
  return faults;
}

/** A parent or a blocked ticket may be at rest, as long as a step that it waits for is live, or an issue open. */
export function awaitsOtherWork({ tickets, repo }, { id, step, waiting, thread }) {
  if (waiting?.reason === "blocked" && !step)
    return repo.item(thread.number).blockedBy.some((number) => repo.item(number).closedAt === null);
  const parent = waiting?.reason === "steps" ? id : waiting?.reason === "blocked" && step?.parent;
  return tickets.some(
    (other) =>
      other.id !== id &&
      !other.ended &&
      other.step?.parent === parent &&
      other.step.number < (step?.number ?? Infinity),
  );
}
