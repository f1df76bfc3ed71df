import { messageOf, RetryLater } from "../../errors.ts";
import type { Ticket } from "../../model/ticket.ts";
import type { RunStart, WorkerCommand } from "../../model/worker-commands.ts";
import { FAILURE_THRESHOLD } from "../health.ts";
import type { Deps, Handler } from "./handler.ts";
import { loadMessages } from "./load-messages.ts";
import { readStart } from "./read-start.ts";
import { takeEarlyStart } from "./start-early.ts";
import { missingStepBase, recheckBlockers } from "./steps.ts";

export const deliver: Handler<"deliver"> = {
  part: "workers",
  stuck: ({ ticket }, error) => ({ type: "publishStuck", ticket, error }),
  async run({ ticket: id, assignment, seq, delivery }, deps, { failures, signal }) {
    const ticket = deps.store.ticket(id);
    if (!ticket) return null;
    if (delivery.type === "run") await recheckBlockers(ticket, deps, signal);
    let command: WorkerCommand;
    if (delivery.type === "run" || delivery.type === "verify" || delivery.type === "review") {
      const messages = delivery.type === "run" ? await loadMessages(id, delivery, deps, signal) : [];
      let start: RunStart;
      try {
        start = await checkOut(ticket, deps, signal, await takeEarlyStart(assignment, deps));
      } catch (error) {
        // A gate's task waits for the forge, as the push after it would.
        if (delivery.type !== "run" || failures < FAILURE_THRESHOLD || error instanceof RetryLater) throw error;
        return { type: "checkoutFailed", ticket: id, assignment, error: messageOf(error) };
      }
      if (delivery.type === "run") {
        const missing = missingStepBase(ticket, start.checkout, deps);
        if (missing) return { type: "baseMissing", ticket: id, assignment, base: missing };
        const { run, allowance } = delivery;
        const { upstream } = start.checkout;
        command = { type: "run", run, allowance, ...start, isRetry: ticket.tries.launch > 0, messages };
        if (upstream) deps.commit({ type: "upstreamSeen", ticket: id, run, upstream });
      } else if (delivery.type === "review") {
        const told = deps.store.messages(id, 0, ticket.messages.read);
        command = { ...delivery, ...start, messages: told, given: ticket.evidence?.given ?? [] };
      } else command = { ...delivery, ...start };
    } else if (delivery.type === "steer") {
      command = { type: "steer", messages: await loadMessages(id, delivery, deps, signal) };
    } else command = delivery;

    const handle = await deps.handles.get(assignment, signal);
    signal.throwIfAborted();
    await handle.send(seq, command);
    return null;
  },
};

async function checkOut(ticket: Ticket, deps: Deps, signal: AbortSignal, early?: RunStart): Promise<RunStart> {
  const start = early ?? (await readStart(ticket, deps, signal));
  const { profile } = start;
  if (JSON.stringify(profile) !== JSON.stringify(ticket.profile))
    deps.commit({ type: "profileRead", ticket: ticket.id, profile });
  // A first profile may have named another base.
  const current = deps.store.ticket(ticket.id) ?? ticket;
  return current.base === ticket.base ? start : checkOut(current, deps, signal);
}
