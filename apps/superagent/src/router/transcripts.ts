import { readdir, rm, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { type Logger, messageOf, type Store } from "@superagent/engine";

const DAY_MS = 86_400_000;

/** Removes the transcripts of tickets that ended more than so many days ago. */
export async function removeOldTranscripts(
  directory: string,
  days: number,
  store: Store,
  logger: Logger,
): Promise<void> {
  const before = Date.now() - days * DAY_MS;
  for (const name of await readdir(directory).catch(() => [])) {
    const [file, id] = [join(directory, name), basename(name, ".jsonl")];
    try {
      if ((await stat(file)).mtimeMs >= before) continue;
      const ticket = store.ticket(id);
      if (ticket?.ended && ticket.changedAt < before) await rm(file);
    } catch (error) {
      logger.warn("transcript.kept", { ticket: id, error: messageOf(error) });
    }
  }
}

/** Does so now, and every day until the returned function is called. */
export function keepTranscriptsFor(...args: Parameters<typeof removeOldTranscripts>): () => void {
  void removeOldTranscripts(...args);
  const timer = setInterval(() => removeOldTranscripts(...args), DAY_MS);
  return () => clearInterval(timer);
}
