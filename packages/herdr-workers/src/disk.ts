import { SetupError } from "@superagent/engine";
import { freeBytes } from "@superagent/worker";

const gigabytes = (bytes: number) => `${Number((bytes / 1e9).toPrecision(3))} GB`;

/** Gives the free space, in words. Throws if it is too little to start a ticket. */
export function checkDiskSpace(folder: string, minFreeBytes: number): string {
  const free = freeBytes(folder);
  if (free >= minFreeBytes) return gigabytes(free);
  throw new SetupError(
    `The disk that holds the workspaces has ${gigabytes(free)} free, and no new ticket starts below ${gigabytes(minFreeBytes)}.`,
    "Free some space, or lower KEEP_WORKTREES or MIN_FREE_GB.",
  );
}
