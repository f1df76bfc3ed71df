/** A host cannot take over another's workers or workspaces, so `WORKERS` may change only once those have drained. */
import { statSync } from "node:fs";
import { join } from "node:path";
import { LIVE_STATUSES, orUnreadable, SetupError, type Store, type Ticket, UnreadableRecord } from "@superagent/engine";
import type { Configuration } from "../settings/load.ts";

const LOCAL = "a local host";
const REMOTE = "a provider";
const MAX_NAMED = 10;

/** The local hosts share their workers. The Kubernetes provider is installed under two ids. */
function hostOf(name: string): string {
  if (["auto", "herdr", "tmux", "headless"].includes(name)) return LOCAL;
  return `provider:${name
    .replace(/^provider:/, "")
    .replace(/:.*/, "")
    .replace("superagent-kubernetes", "kubernetes")}`;
}

const changedAt = (...path: string[]): number => statSync(join(...path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** The other host that has a ticket's worker or its unpublished work, if any. */
function otherHostOf({ id, assignment, status }: Ticket, { settings, state }: Configuration): string | null {
  const wanted = hostOf(settings.WORKERS);
  if (assignment?.place) return hostOf(assignment.place) === wanted ? null : hostOf(assignment.place);
  // In review all is pushed, and a new worker is given every message again.
  if (status === "review" || status === "ended") return null;
  const local = changedAt(settings.WORKTREES, id, "checkout.json");
  const remote = changedAt(state.remote, id, "checkpoint.json");
  if (wanted === LOCAL) return remote > local ? REMOTE : null;
  return local > remote ? LOCAL : null;
}

function readable(store: Store, id: string): Ticket[] {
  const ticket = orUnreadable(() => store.ticket(id));
  return !ticket || ticket instanceof UnreadableRecord ? [] : [ticket];
}

export function refuseHostSwitch(configuration: Configuration, store: Store): void {
  // A ticket that has ended can still have a worker to stop.
  const attended = store.effects().flatMap(({ effect }) => (effect.type === "attend" ? effect.ticket : []));
  const ids = new Set([...LIVE_STATUSES.flatMap((status) => store.ticketIds(status)), ...attended]);
  const stranded = [...ids]
    .flatMap((id) => readable(store, id))
    .flatMap((ticket) => {
      const host = otherHostOf(ticket, configuration);
      return host ? `${ticket.thread.repoName}#${ticket.thread.number} (${host})` : [];
    });
  if (stranded.length === 0) return;
  const more = stranded.length > MAX_NAMED ? ` and ${stranded.length - MAX_NAMED} more` : "";
  throw new SetupError(
    `WORKERS is now ${configuration.settings.WORKERS}, but another host has the workers or the unpublished work of ${stranded.slice(0, MAX_NAMED).join(", ")}${more}.`,
    "Drain it first: set WORKERS back and restart, then let these tickets end, or reach review and lose their idle workers, or `/stop` them, which saves their work. `superagent pause` holds new tickets meanwhile.",
  );
}
