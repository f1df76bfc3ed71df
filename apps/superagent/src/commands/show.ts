import {
  dollars,
  type Happening,
  judgeHold,
  runningMs,
  ticketView,
  unreadableProblems,
  whyWaiting,
} from "@superagent/engine";
import { findThread, findTicket, openHistory } from "../lookup.ts";
import { printProblems } from "../problems.ts";
import { statePaths } from "../state.ts";
import { localTime, oneLine, paint, print, printJson, stripControls, table } from "../terminal.ts";
import { stateOf } from "../ticket-text.ts";

function timelineLine({ at, level, event, text }: Happening): string {
  const line = event === "outbox.sent" ? `Posted: ${oneLine(text, 160)}` : oneLine(text, 400);
  return `${paint("dim", localTime(at))}  ${level === "warn" ? paint("yellow", line) : line}`;
}

export function show(reference: string, json: boolean): void {
  const history = openHistory(statePaths(process.env));
  const thread = findThread(history, reference);
  const found = thread ? history.ticketsOnThread(thread) : [findTicket(history, reference)];
  const onThread = thread ? history.timeline({ thread }) : [];
  const onOtherThreads = found
    .filter((ticket) => ticket.thread.id !== thread)
    .flatMap(({ id }) => history.timeline({ ticket: id }));
  const timeline = [...onThread, ...onOtherThreads].sort((a, b) => a.at - b.at);
  if (json) {
    printJson({
      tickets: found.map((ticket) => ticketView(ticket, Date.now())),
      decisions: history.decisions({ thread: thread ?? found[0]?.thread.id, limit: 1000 }),
      timeline,
    });
    return;
  }
  printProblems(unreadableProblems(history.unreadable()));
  const unjudged = thread ? (history.thread(thread)?.pending.length ?? 0) : 0;
  if (unjudged > 0) {
    print(`${unjudged === 1 ? "One message waits" : `${unjudged} messages wait`} to be judged.`);
    const hold = judgeHold(history.router(), Date.now());
    if (hold) printProblems([hold]);
  }
  for (const ticket of found) {
    const { id, thread, pull, usage, branch } = ticket;
    const why = whyWaiting(ticket, history.router(), Date.now());
    const minutes = Math.round((usage.ms + runningMs(ticket, Date.now())) / 60_000);
    const facts = [
      ["ticket", id],
      ["state", stateOf(ticket)],
      ["thread", thread.url],
      ["pull request", pull?.url ?? "none"],
      ["branch", branch],
      ["cost", `${dollars(usage.cost)}, ${usage.tokens} tokens, ${minutes} min`],
    ];
    print(
      paint("bold", oneLine(thread.title)),
      ...table(facts).map((line) => `  ${stripControls(line)}`),
      ...(why ? ["", stripControls(why)] : []),
      "",
    );
  }
  print(
    timeline
      .filter(({ event }) => event !== "outbox.queued")
      .map(timelineLine)
      .join("\n"),
  );
}
