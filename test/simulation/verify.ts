/** What must hold once a history has come to rest. What was said and posted is read from GitHub and the workers. */
import { parseNoticeId } from "../../packages/engine/src/index.ts";
import { stepIn } from "./plans.ts";

const ENDINGS = ["completed", "dropped", "stopped", "merged", "closed"];

/** An edit repeats a text, and a thread's history can show one whose own reading was held up. */
const IS_CONTEXT = /^(\S+ edited |For context, |This is for all of the plan|## The plan)/;

/** They go on while a worker lives, or a ticket is blocked. */
export const LASTING_EFFECTS = ["attend", "readBlockers"];

export function verify(world, record) {
  // After a restore, or beside another router, this router's store no longer accounts for all that the threads show.
  const isOnlyStore = !record.restored && !record.rival;
  const { repo, host, tickets, decisions, store } = world;
  const faults = [];
  const must = (holds, fault) => holds || faults.push(fault);
  const notices = repo.comments.filter(({ author }) => author === "robot");
  const count = (pattern) =>
    notices.filter(({ body }) => (typeof pattern === "string" ? body.includes(pattern) : pattern.test(body))).length;
  const timesHeard = (word) =>
    tickets
      .flatMap(({ id }) => host.conversation(id))
      .filter(({ text }) => text.split("## The request").at(-1).includes(word) && !IS_CONTEXT.test(text)).length;
  const wasCutShort = (ticket) =>
    ["stopped", "merged", "closed"].includes(ticket.ended) || ticket.approvedPlan !== null;

  const markers = notices.map(({ body }) => /superagent:(\w+)/.exec(body)[1]);
  const countKind = (kind) => markers.filter((marker) => parseNoticeId(marker).kind === kind).length;
  must(new Set(markers).size === markers.length, "a notice was posted twice");
  must(
    store.effects().every(({ effect }) => LASTING_EFFECTS.includes(effect.type)),
    "work is left undone",
  );
  must(host.twins === 0, "a ticket had two workers");
  must(
    record.pushed.every(({ wasEnded }) => !wasEnded),
    "work was pushed for an ended ticket",
  );

  for (const { said } of record.reports) must(count(said) <= 1, `${said} was posted ${count(said)} times`);
  const isNotice = /<!-- superagent|I (have taken|took) this on|Rival\.|report\d+x/;
  must(
    [world, record.rival ?? world].every(({ questions }) =>
      questions.every(({ trigger }) => !isNotice.test(trigger?.text ?? "")),
    ),
    "a notice was judged",
  );
  const accepted = new Set(
    [...record.forgotten, ...decisions].flatMap(({ kind, trigger }) => (kind === "accept" ? trigger : [])),
  );
  must(countKind("acknowledged") <= accepted.size, "a request was acknowledged twice");
  must(
    new Set(repo.pulls().map(({ pull }) => pull.head)).size === repo.pulls().length,
    "a branch has two pull requests",
  );
  if (!isOnlyStore) return faults;

  const asked = [
    ...repo.items
      .filter((item) => !item.pull && !stepIn(item))
      .map(({ number, body }) => [`opened:${repo.id}#${number}`, body]),
    ...repo.comments
      .filter(({ author, inline }) => author !== "robot" && !inline)
      .map(({ id, body }) => [`comment:${id}`, body]),
    ...repo.reviews
      .filter(({ author }) => author !== "robot")
      .map(({ id, body }) => [`review:${id}`, body || repo.comments.find(({ inline }) => inline?.review === id).body]),
    ...repo.events
      .filter(({ event, number }) => event === "reopened" && !repo.item(number).pull)
      .map(({ id }) => [`event:${id}`, ""]),
  ];
  const outcomes = decisions.filter(({ trigger }) => !/^(edit|step)/.test(trigger)).length;
  must(outcomes === asked.length, `${asked.length} triggers had ${outcomes} outcomes`);
  for (const [trigger, text] of asked) {
    const decision = decisions.find((one) => one.trigger === trigger);
    const said = record.words.find(({ word }) => text.includes(word));
    if (!must(decision, `${trigger} had no outcome`) || !decision || !said) continue;
    const { kind } = decision;
    const ticket = tickets.find(({ id }) => id === decision.ticket);
    const wasRead = [
      ...world.questions.map(({ prompt }) => prompt),
      ...tickets.flatMap(({ id }) => host.conversation(id).map(({ text }) => text)),
    ].some((seen) => seen.includes(said.word));
    if (said.author === "stranger") must(kind === "filtered" && !wasRead, `a stranger's ${trigger} was heard`);
    else if (kind === "withdrawn")
      must(record.stops.length + repo.events.length > 0, `${trigger} was withdrawn for no reason`);
    else
      must(
        kind === "accept" || kind === "followUp" || (kind === "ignore" && said.isChatter),
        `the request ${trigger} ended as ${kind}`,
      );
    if (!trigger.startsWith("opened") && ticket && kind !== "ignore") {
      must(
        timesHeard(said.word) === 1 ||
          (timesHeard(said.word) === 0 &&
            (wasCutShort(ticket) || ["crashed", "budget", "blocked", "deadEnd"].includes(ticket.waiting?.reason))),
        `${trigger} reached an agent ${timesHeard(said.word)} times`,
      );
    }
  }

  for (const { number, pull, closedAt } of repo.items) {
    const here = tickets.filter(({ thread }) => thread.number === number);
    const live = tickets.filter(
      (ticket) => !ticket.ended && (ticket.thread.number === number || ticket.pull?.number === number),
    );
    must(
      notices.filter((notice) => notice.number === number && notice.firstBody.startsWith("I have taken")).length ===
        here.length,
      `#${number} has not one acknowledgement a ticket`,
    );
    must(live.length <= 1, `#${number} has two live tickets`);
    must(
      closedAt === null ||
        live.every((ticket) => (ticket.pull ?? ticket.thread).number !== number || ticket.askedAt >= closedAt - 1000),
      `closing #${number} ended nothing`,
    );
    if (!pull) continue;
    const opener = tickets.find(({ branch, borrowsBranch }) => branch === pull.head && !borrowsBranch);
    if (pull.head.startsWith("feature-")) continue;
    const mayHaveStopped = record.stops.length > 0 || record.closes.includes(opener.thread.number);
    must(opener.pull?.number === number || (opener.ended && mayHaveStopped), `nobody followed #${number}`);
    must(
      !pull.mergedAt || opener.ended !== "stopped" || mayHaveStopped,
      `the merge of #${number} was taken for a stop`,
    );
  }
  for (const ending of ENDINGS) {
    // A close is undone when the pull request is reopened.
    const undone = ending === "closed" ? countKind("reopened") : 0;
    must(
      countKind(ending) - undone === tickets.filter(({ ended }) => ended === ending).length,
      `not one notice for each ticket that ended as ${ending}`,
    );
  }
  for (const { id, number, createdAt } of record.stops) {
    const outlived = tickets.filter(
      (ticket) => ticket.thread.number === number && ticket.askedAt < createdAt - 1000 && !ticket.ended,
    );
    must(
      outlived.length === 0 ||
        world.github.lagMs > 0 ||
        decisions.find(({ trigger }) => trigger === `comment:${id}`)?.kind === "ignore",
      `a ticket outlived the /stop on #${number}`,
    );
  }

  for (const { said, worker } of record.reports) {
    const ticket = tickets.find(({ id }) => id === worker.launch.ticket);
    const wasSentBack = store
      .messages(ticket.id, 0, Infinity)
      .some(({ text }) => /was not posted|could not be published/.test(text));
    must(
      count(said) === 1 || (count(said) === 0 && (wasCutShort(ticket) || wasSentBack)),
      `${said} was posted ${count(said)} times`,
    );
  }
  record.crashes.forEach((worker, index) => {
    const ticket = tickets.find(({ id }) => id === worker.launch.ticket);
    const times = count(`crash${index + 1}x`);
    must(times === 1 || (times === 0 && wasCutShort(ticket)), `a crash was posted ${times} times`);
  });
  must(
    host.live.every(({ launch }) => !tickets.find(({ id }) => id === launch.ticket).ended),
    "an ended ticket's worker lives on",
  );
  return faults;
}
