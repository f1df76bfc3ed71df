/**
 * The link's version. It is the link's own number, and rises only when an older worker would misread a command or
 * ignore a limit. The frames, the `interrupt` command and departures are the same in every version, so that any router
 * can end any worker.
 */
import type { Departure, WorkerHandle } from "@superagent/engine";

export const LINK_VERSION = 2;

export function versionMismatch(what: string, theirs: number): string {
  return `${what} speaks version ${theirs} of the link, and this program speaks version ${LINK_VERSION}. The router and its workers must come from the same release of superagent.`;
}

type Connection = Pick<WorkerHandle, "send" | "dismiss" | "departure">;

/**
 * Lets a worker of another version finish its run, and ends it in place of giving it the next. It has then "left", so
 * the router starts a new one on the same workspace and conversation. `justStarted` names a worker that this router
 * has started itself: its replacement would be no better, so that is a failed launch.
 */
export function replaceIfOutdated<Handle extends Connection>(
  handle: Handle,
  endpoint: { peerVersion(): Promise<number> },
  justStarted?: string,
): Handle {
  let replaced: Departure | undefined;
  const send: Connection["send"] = async (seq, command) => {
    const version = await endpoint.peerVersion();
    if (version === LINK_VERSION || command.type === "interrupt") return handle.send(seq, command);
    // A follow-up that is dropped comes again with the next run.
    if (!("checkout" in command)) return;
    replaced = justStarted ? { kind: "failed", error: versionMismatch(justStarted, version) } : { kind: "left" };
    await handle.dismiss("now");
  };
  return { ...handle, send, departure: handle.departure.then((departure) => replaced ?? departure) };
}
