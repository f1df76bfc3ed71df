/** Puts all that cannot go on into one list, for people. */
import type { UnreadableRecord } from "../errors.ts";
import { allHolds, otherRouter, type Problem } from "../model/holds.ts";
import type { RouterState } from "../model/state.ts";
import type { Health } from "../ports/router.ts";
import type { Store } from "../ports/store.ts";
import type { Failure } from "./health.ts";

const RETRIES = "It is tried again by itself, and nothing is lost. If it lasts, run `superagent doctor`.";
const STORE_FIX = "Free some disk space, and check the state directory's permissions. It goes on by itself after that.";
const UNREADABLE_FIX =
  "Install the superagent that wrote it, or restore a backup. Or end a live ticket with `superagent ticket stop` and its whole id, and ask again on its thread.";

function failing(cause: string, problem: string, fix = RETRIES): Problem {
  return { cause, level: "failing", problem, clearsItself: fix === RETRIES, fix };
}

function ofFailure({ part, message, fix }: Failure): Problem {
  if (fix !== null) return { cause: `setup:${message}`, level: "setup", problem: message, clearsItself: false, fix };
  return failing(part, message, part === "store" ? STORE_FIX : RETRIES);
}

export function unreadableProblems([first, ...others]: UnreadableRecord[]): Problem[] {
  if (!first) return [];
  const more = others.length > 0 ? ` Nor can ${others.length} more.` : "";
  const problem = `${first.message}${more} Nothing was deleted, and other work goes on.`;
  return [failing("store", problem, UNREADABLE_FIX)];
}

function ofRepositories({ settingsMistakes, prepareErrors }: RouterState): Problem[] {
  const settingsFix = "Correct that. It is read again every minute, and work goes on with the other settings.";
  const prepareFix = "Correct `prepare`, or what it installs. `superagent doctor --verify` tries it.";
  return [
    ...Object.entries(settingsMistakes).map(([repo, problem]) => failing(`settings:${repo}`, problem, settingsFix)),
    ...Object.entries(prepareErrors).map(([repo, problem]) => failing(`prepare:${repo}`, problem, prepareFix)),
  ];
}

function ofRouter(router: RouterState, now: number): Problem[] {
  const { judgeError, launchError } = router;
  const other = otherRouter(router, now);
  const problems = [];
  if (judgeError !== null) problems.push(failing("judge", judgeError, "Run `superagent doctor`, then ask again."));
  if (launchError) problems.push(failing("workers", launchError.error));
  if (other) {
    const problem = `Another router, as ${other.author}, answers in a watched repository: ${other.url}`;
    problems.push(
      failing("router", problem, "Have only one of them watch it. Meanwhile the first to answer does the work."),
    );
  }
  return problems;
}

/** A later problem replaces an earlier one with the same cause. */
export function listProblems(store: Store, failures: Failure[], now: number): Problem[] {
  const router = store.router();
  const all = [
    ...allHolds(router, now),
    ...ofRouter(router, now),
    ...ofRepositories(router),
    ...failures.map(ofFailure),
    ...unreadableProblems(store.unreadable?.() ?? []),
  ];
  return [...new Map(all.map((problem) => [problem.cause, problem])).values()];
}

export function healthOf(problems: Problem[]): Health {
  const at = (level: Problem["level"]) => problems.filter((problem) => problem.level === level);
  return {
    failing: Object.fromEntries(at("failing").map(({ cause, problem }) => [cause, problem])),
    setup: at("setup").map(({ problem, fix }) => ({ problem, fix })),
  };
}
