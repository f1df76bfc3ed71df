/** A failed check's output, for the agent: the telling part in the message, and the whole log as a file. */
import { stripVTControlCharacters } from "node:util";
import { type Image, messageOf } from "@superagent/engine";
import { readEnd } from "../bodies.ts";
import type { Check, Repo } from "../repo.ts";
import { withoutInvisible } from "../text/invisible.ts";

const EXCERPT_LENGTH = 6000;
const MAX_ANNOTATIONS = 20;
const MAX_LINE_LENGTH = 500;
const LINES_AFTER_FAILURE = 4;
const SAYS_FAILURE = /\b(\w*error|fail(ed|ure)?|assert\w*|expected|panic(ked)?|\w*exception|traceback|not ok)\b|[✗✖×]/i;
/** Not a web address, so that nobody can have the router fetch a log by linking to it. */
const LOG_ADDRESS = /^job-log:(.+)\/(\d+)(?:#(.+))?$/;
/** How much of a log's end is kept. */
const MAX_LOG_BYTES = 5_000_000;

export interface CheckOutput {
  text: string;
  logFile?: string;
  /** Some of it could not be read. */
  isPartial: boolean;
}

/** Two forges can have a repository of one name, so the address also has its id where that names the forge. */
function logAddress(repo: Repo, job: number | null): string {
  return `job-log:${repo.name}/${job}${repo.idPrefix ? `#${repo.id}` : ""}`;
}

export function repoIdOfLog(url: string): string | undefined {
  return LOG_ADDRESS.exec(url)?.[3];
}

/** Reads a job's log, and keeps its end. */
export async function readLog(body: ReadableStream<Uint8Array>): Promise<string> {
  const bytes = await readEnd(body, MAX_LOG_BYTES);
  const log = new TextDecoder().decode(bytes.subarray(-MAX_LOG_BYTES));
  return bytes.length > MAX_LOG_BYTES ? `(The start of this log is left out.)\n${log}` : log;
}

/** Without colour codes, and without the time with which Actions runners start each line. */
function clean(log: string): string {
  return withoutInvisible(stripVTControlCharacters(log)).replace(/^\d{4}-\d\d-\d\dT[\d:.]+Z /gm, "");
}

/** The end of the failing step's output, after any earlier lines of it that speak of a failure. */
export function excerptOf(log: string): string {
  // What follows a job's last error is its clean-up.
  const error = log.lastIndexOf("##[error]");
  const end = error < 0 ? -1 : log.indexOf("\n", error);
  const output = end < 0 ? log : log.slice(0, end);
  if (output.length <= EXCERPT_LENGTH) return output;

  const tailStart = output.length - EXCERPT_LENGTH / 2;
  const stepStart = Math.max(0, output.lastIndexOf("##[group]Run ", Math.max(0, output.indexOf("##[error]"))));
  const telling: string[] = [];
  let length = 0;
  let linesToKeep = 0;
  for (const line of output.slice(stepStart, tailStart).split("\n")) {
    const start = line.slice(0, MAX_LINE_LENGTH);
    if (SAYS_FAILURE.test(start)) linesToKeep = 1 + LINES_AFTER_FAILURE;
    if (linesToKeep-- > 0) length += start.length + 1;
    if (linesToKeep >= 0) telling.push(start);
    // Test runners sum up their failures last, so the later lines are the ones to keep.
    while (length > EXCERPT_LENGTH / 2) length -= (telling.shift() ?? "").length + 1;
  }
  return [...telling, "[…]", output.slice(tailStart)].join("\n");
}

/** Gives what can be read. The failure must reach the agent even where the log's host is blocked. */
export async function readOutput(repo: Repo, check: Check, signal: AbortSignal): Promise<CheckOutput> {
  const { job, summary } = check;
  const [details, log] = await Promise.allSettled([
    repo.checkDetails?.(check, signal),
    job === null ? undefined : repo.jobLog?.(job, signal),
  ]);
  signal.throwIfAborted();
  const { step, annotations = [] } = (details.status === "fulfilled" && details.value) || {};
  const parts = [
    step && `The step that failed: ${step}`,
    ...annotations.slice(0, MAX_ANNOTATIONS).map((annotation) => annotation.slice(0, 2 * MAX_LINE_LENGTH)),
    summary.slice(0, EXCERPT_LENGTH),
  ];
  const text =
    log.status === "fulfilled"
      ? excerptOf(clean(log.value ?? ""))
      : `(The log could not be read: ${messageOf(log.reason)})`;
  return {
    text: [clean(parts.filter(Boolean).join("\n")), text].filter(Boolean).join("\n\n"),
    logFile: log.status === "fulfilled" && log.value ? logAddress(repo, job) : undefined,
    isPartial: details.status === "rejected" || log.status === "rejected",
  };
}

/** The log that a `logFile` names. Null for any other address. */
export async function fetchLog(
  url: string,
  repoNamed: (name: string) => Promise<Repo>,
  signal: AbortSignal,
): Promise<Image | null> {
  const [, repoName, job] = LOG_ADDRESS.exec(url) ?? [];
  if (!repoName) return null;
  try {
    const log = clean((await (await repoNamed(repoName)).jobLog?.(Number(job), signal)) ?? "");
    return { url, name: `job-${job}.log`, mediaType: "text/plain", base64: Buffer.from(log).toString("base64") };
  } catch (error) {
    return { url, error: messageOf(error) };
  }
}
