/** What a router says of itself in `health.json`, and what `status` makes of it (S-38). */
import { existsSync } from "node:fs";
import type { Health, Problem, TicketStatus } from "@superagent/engine";
import { isLocked } from "@superagent/store/lock";
import { readJson, type State } from "../state.ts";

export const HEARTBEAT_MS = 15_000;
export const EXIT_CODES = { healthy: 0, down: 1, failing: 2, setup: 3 };

export interface HealthFile extends Health {
  program: "superagent";
  pid: number;
  updatedAt: string;
  status: keyof typeof EXIT_CODES;
  /** It has not yet tried every repository. */
  starting: boolean;
  warnings: string[];
  /** What `failing` and `setup` have, and what is only held back, each with what to do. */
  problems?: Problem[];
  githubAs?: string;
  giteaAs?: string;
  repos?: string[];
  workers?: string;
  panelUrl?: string;
  paused?: boolean;
  tickets?: Record<TicketStatus, number>;
}

export type Status = Pick<HealthFile, "status"> & Partial<HealthFile> & { stoppedOnPurpose?: boolean };

export function readStatus(state: State): Status {
  if (!isLocked(state.lock)) return { status: "down", stoppedOnPurpose: existsSync(state.stopped) };
  const health = readJson<HealthFile>(state.health);
  if (health?.program === "superagent" && Date.now() - Date.parse(health.updatedAt) < 4 * HEARTBEAT_MS) return health;
  const router = `It runs, but does not update ${state.health}. If the disk is full, free some space; otherwise run \`superagent restart\`.`;
  return { pid: health?.pid, status: "failing", starting: true, failing: { router } };
}
