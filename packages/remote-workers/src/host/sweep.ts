import { type Logger, messageOf, SetupError, type SweepRules } from "@superagent/engine";
import type { Channels } from "./channels.ts";
import type { Deployer } from "./deployer.ts";
import { type Records, UnreadableFileError } from "./records.ts";

interface SweepDeps {
  records: Records;
  channels: Channels;
  deployer: Deployer;
  logger: Logger;
  /** The tickets that could not be launched, because their checkpoints cannot be read. */
  unreadableCheckpoints: Set<string>;
}

async function sweepTicket(ticket: string, rules: SweepRules, deps: SweepDeps, signal: AbortSignal): Promise<void> {
  const channel = deps.channels.findOrCreate(ticket);
  if (channel.record.nsec !== null && !rules.isLive(ticket)) {
    await deps.deployer.withdraw(channel, signal);
    signal.throwIfAborted();
    channel.revokeKeys();
  }
  if (deps.unreadableCheckpoints.has(ticket)) channel.checkpoints.current();
  deps.unreadableCheckpoints.delete(ticket);
  if (rules.keepsWorkspace(ticket)) return;
  const bundle = await channel.checkpoints.saveAsBundle(ticket, channel.record.mirror);
  if (bundle) rules.onSaved?.(ticket, bundle);
  deps.channels.remove(channel);
}

/** Revokes the keys of ended tickets, and removes old tickets' folders. It then rejects if any file cannot be read. */
export async function sweep(rules: SweepRules, deps: SweepDeps, signal: AbortSignal): Promise<void> {
  const unreadable: string[] = [];
  for (const ticket of deps.records.tickets()) {
    await sweepTicket(ticket, rules, deps, signal).catch((error: unknown) => {
      signal.throwIfAborted();
      if (error instanceof UnreadableFileError) unreadable.push(`${error.file} cannot be read (${error.why}).`);
      else deps.logger.warn("workspace.kept", { ticket, error: messageOf(error) });
    });
  }
  if (unreadable.length > 0)
    throw new SetupError(
      `${unreadable.slice(0, 5).join(" ")} Nothing was deleted, and other tickets go on.`,
      "Install the superagent that wrote it, restore it from a backup, or move it away to go on without it.",
    );
}
