/** Runs the repository's `verify` on clean copies (S-74, S-77). */
import { join } from "node:path";
import type { AgentSettings } from "@superagent/agents";
import { type Checkout, messageOf, type NotableChanges, type Verification } from "@superagent/engine";
import { type Preparation, prepare } from "../prepare/prepare.ts";
import { runCommand } from "../workspace/command.ts";
import { withCleanCopy } from "../workspace/copies.ts";
import { matcher } from "../workspace/patterns.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Changes, readChanges } from "./changes.ts";
import { restoreFiles, withCommit } from "./commit-copy.ts";

/** The shell's codes for a program that cannot be run, or found. */
const CANNOT_RUN = /code 12[67]$/;

interface Attempt {
  ok: boolean;
  /** It got no further than `prepare`. */
  inPrepare: boolean;
  reason: string;
  log: string;
  ms: number;
}

async function attempt(copy: Workspace, preparation: Preparation): Promise<Attempt> {
  const { verify, verifyMinutes: minutes } = preparation.profile;
  const prepared = await prepare(copy, preparation);
  // Test runners watch files for ever, or write new snapshots, unless they take this for CI.
  const { ok, how, log, ms } = prepared.ok
    ? await runCommand(copy, verify ?? "", { minutes, env: { CI: "true" } })
    : prepared;
  return { ok, inPrepare: !prepared.ok, reason: ok ? "" : `${prepared.ok ? "it" : "`prepare`"} ${how}`, log, ms };
}

/** Undefined unless the commit changes both tests and other files. */
async function tryTestsAlone(
  workspace: Workspace,
  preparation: Preparation,
  commit: string,
  { base, written, removed }: Changes,
): Promise<Verification["withoutChange"]> {
  const { profile } = preparation;
  const isTest = matcher(profile.tests);
  if (!base || !written.some(isTest) || [...written, ...removed].every(isTest)) return undefined;
  try {
    const { ok, inPrepare, reason, log } = await withCommit(workspace, { profile, commit, at: base }, async (copy) => {
      await restoreFiles(copy, commit, [...written, ...removed].filter(isTest));
      return attempt(copy, preparation);
    });
    return { result: ok ? "passed" : inPrepare ? "unverified" : "failed", reason, log: log.slice(-2000) };
  } catch (error) {
    workspace.signal.throwIfAborted();
    return { result: "unverified", reason: "no such copy could be made", log: messageOf(error) };
  }
}

/** Why a failure is not the commit's fault, or null if it is. */
async function findExcuse(
  workspace: Workspace,
  preparation: Preparation,
  base: string,
  failure: Attempt,
): Promise<string | null> {
  // A snapshot was made with any public host in reach, so only a cold start shows whether `prepare` works without.
  const alike = failure.inPrepare ? { ...preparation, store: undefined } : preparation;
  const onBase = await withCommit(workspace, { profile: preparation.profile, commit: base }, (copy) =>
    attempt(copy, alike),
  );
  if (onBase.ok) return null;
  const cannotRun = onBase.inPrepare || CANNOT_RUN.test(onBase.reason);
  return `${failure.reason}, and ${cannotRun ? "it cannot run on the base either" : "the base fails too"}`;
}

export async function verifyCommit(
  workspace: Workspace,
  preparation: Preparation,
  commit: string,
): Promise<{ verification: Verification; changes?: NotableChanges }> {
  const { profile } = preparation;
  const about = { command: profile.verify ?? "verify", isolated: workspace.settings.sandbox !== null };
  const unverified = (reason: string, log = "") => ({
    verification: { ...about, result: "unverified" as const, reason, log, ms: 0 },
  });
  if (!profile.verify) return unverified("it is no longer set");
  try {
    // The changes are read first, since `verify` runs the agent's code, which could alter the copy.
    const [changes, tried] = await withCommit(workspace, { profile, commit }, async (copy) => {
      return [await readChanges(copy, commit, profile), await attempt(copy, preparation)] as const;
    });
    const { ok, reason, log, ms } = tried;
    const excuse = ok || !changes.base ? null : await findExcuse(workspace, preparation, changes.base, tried);
    const withoutChange = ok ? await tryTestsAlone(workspace, preparation, commit, changes) : undefined;
    const result = ok ? "passed" : excuse ? "unverified" : "failed";
    return {
      verification: { ...about, result, reason: excuse ?? reason, log, ms, withoutChange },
      changes: changes.notable,
    };
  } catch (error) {
    workspace.signal.throwIfAborted();
    return unverified("no clean copy could be made", messageOf(error));
  }
}

/** Runs a profile's `prepare` and `verify` on the base's tip, as a ticket's gate would. `directory` is for this alone. */
export function tryCommands(
  trial: Omit<Preparation, "store"> & {
    settings: AgentSettings;
    checkout: Checkout;
    directory: string;
    signal: AbortSignal;
  },
): Promise<Attempt> {
  const { settings, checkout, directory, signal, profile, note } = trial;
  return withCleanCopy({ settings, checkout, signal }, { directory: join(directory, "copy"), profile }, (copy) =>
    attempt(copy, { profile, note, store: join(directory, "prepared") }),
  );
}
