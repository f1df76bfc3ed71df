/** The commands that only read. They work whether or not a router runs. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdirSync, readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { type Happening, isSilent, type Ticket, type TicketStatus } from "@superagent/engine";
import { statePaths } from "../state.ts";
import { oneLine, paint, plain, print, printJson, table, withProgress } from "../terminal.ts";
import { findThread, findTicket, openHistory, SHORT_ID } from "./lookup.ts";

const localTime = (at: number) =>
  new Date(at - new Date(at).getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace("T", " ");
const costOf = ({ usage: { cost } }: Ticket) => (cost === null ? "unknown" : `$${cost.toFixed(2)}`);

function stateOf(ticket: Ticket): string {
  const detail = ticket.waiting?.reason ?? (isSilent(ticket, Date.now()) ? "silent" : null);
  return ticket.ended ?? `${ticket.status}${detail ? ` (${detail})` : ""}`;
}

export function tickets({ json, ...query }: { json: boolean; status?: TicketStatus; limit: number }): void {
  if (!Number.isInteger(query.limit) || query.limit < 1) throw new Error("--limit takes a whole number of at least 1.");
  const found = openHistory(statePaths(process.env)).tickets(query);
  const rows = found.map((ticket) => {
    const { id, thread, pull, changedAt } = ticket;
    return [
      id.slice(0, SHORT_ID),
      `${thread.repoName}#${thread.number}`,
      stateOf(ticket),
      pull ? `#${pull.number}` : "",
      costOf(ticket),
      localTime(changedAt).slice(0, 16),
      oneLine(thread.title, 50),
    ];
  });
  const [heading = "", ...lines] = table([["TICKET", "THREAD", "STATE", "PULL", "COST", "SINCE", "TITLE"], ...rows]);
  if (json) printJson(found);
  else if (found.length > 0) print(paint("dim", heading), lines.join("\n"));
  else
    print(
      query.status
        ? `No ticket has the status ${query.status}.`
        : "No tickets yet. Open an issue that asks for something.",
    );
}

function timelineLine({ at, level, event, text }: Happening): string {
  const line = event === "outbox.sent" ? `Posted: ${oneLine(text, 160)}` : oneLine(text, 400);
  return `${paint("dim", localTime(at))}  ${level === "warn" ? paint("yellow", line) : line}`;
}

export function show(reference: string, json: boolean): void {
  const history = openHistory(statePaths(process.env));
  const thread = findThread(history, reference);
  const found = thread ? history.ticketsOnThread(thread) : [findTicket(history, reference)];
  const onThread = thread ? history.timeline({ thread }) : [];
  const elsewhere = found
    .filter((ticket) => ticket.thread.id !== thread)
    .flatMap(({ id }) => history.timeline({ ticket: id }));
  const timeline = [...onThread, ...elsewhere].sort((a, b) => a.at - b.at);
  if (json) {
    printJson({
      tickets: found,
      decisions: history.decisions({ thread: thread ?? found[0]?.thread.id, limit: 1000 }),
      timeline,
    });
    return;
  }
  for (const ticket of found) {
    const { id, thread, pull, usage, branch, waiting } = ticket;
    const facts = [
      ["ticket", id],
      ["state", stateOf(ticket)],
      ["thread", thread.url],
      ["pull request", pull?.url ?? "none"],
      ["branch", branch],
      ["cost", `${costOf(ticket)}, ${usage.tokens} tokens, ${Math.round(usage.ms / 60_000)} min`],
    ];
    print(
      paint("bold", oneLine(thread.title)),
      ...table(facts).map((line) => `  ${plain(line)}`),
      ...(waiting ? ["", plain(waiting.detail)] : []),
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

function parseLogLine(line: string): object {
  const [time, level, event] = line.split(" ", 3);
  const fields = [...line.matchAll(/ (\w+)=("(?:\\.|[^"\\])*"|[^\s"]*)/g)].map(([, key, value = ""]) => [
    key,
    value.startsWith('"') ? JSON.parse(value) : value,
  ]);
  return { time, level, event, ...Object.fromEntries(fields) };
}

export async function logs({ follow, lines, json }: { follow: boolean; lines: number; json: boolean }): Promise<void> {
  const { log } = statePaths(process.env);
  if (!Number.isInteger(lines) || lines < 0) throw new Error("--lines takes a whole number.");
  if (!existsSync(log) && !follow)
    throw new Error(`There is no log yet at ${log}. Start the router with \`superagent start\`.`);
  const tail = spawn("tail", ["-n", String(lines), ...(follow ? ["-F"] : []), log], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  process.on("exit", () => tail.kill()).on("SIGTERM", () => process.exit(0));
  const reader = createInterface({ input: tail.stdout }).on("line", (line) =>
    print(json ? JSON.stringify(parseLogLine(line)) : line),
  );
  await once(reader, "close");
}

export async function backup(given: string | undefined): Promise<void> {
  const state = statePaths(process.env);
  const target = resolve(given ?? `superagent-backup-${localTime(Date.now()).replace(/\D/g, "")}`);
  if (!existsSync(state.database)) throw new Error(`There is nothing to back up yet in ${state.directory}.`);
  if (existsSync(target) && readdirSync(target).length > 0)
    throw new Error(`${target} is not empty. Name a new directory.`);
  mkdirSync(target, { recursive: true, mode: 0o700 });
  await withProgress("Copying", () => openHistory(state).backup(join(target, basename(state.database))));
  if (existsSync(state.config)) copyFileSync(state.config, join(target, basename(state.config)));
  print(
    `Saved the database and the settings in ${target}.`,
    "To restore them, stop the router and use that directory as PI_SUPERAGENT_STATE.",
  );
}
