import { messageOf, RetryLater } from "../../errors.ts";
import type { DeliveredMessage, WorkerCommand } from "../../model/worker-commands.ts";
import { FAILURE_THRESHOLD } from "../health.ts";
import type { Deps, Handler } from "./handler.ts";

export const deliver: Handler<"deliver"> = {
  part: "workers",
  async run({ ticket: id, assignment, seq, delivery }, deps, { failures, signal }) {
    const ticket = deps.store.ticket(id);
    if (!ticket) return null;
    let command: WorkerCommand;
    if (delivery.type === "run") {
      const messages = await loadMessages(id, delivery, deps, signal);
      try {
        const checkout = { ...(await deps.source.checkout(ticket, signal)), ticket: id };
        command = { type: "run", run: delivery.run, allowance: delivery.allowance, checkout, messages };
      } catch (error) {
        if (failures < FAILURE_THRESHOLD || error instanceof RetryLater) throw error;
        return { type: "checkoutFailed", ticket: id, assignment, error: messageOf(error) };
      }
      const { upstream } = command.checkout;
      if (upstream) deps.commit({ type: "upstreamSeen", ticket: id, run: delivery.run, upstream });
    } else if (delivery.type === "steer") {
      command = { type: "steer", messages: await loadMessages(id, delivery, deps, signal) };
    } else command = delivery;

    const handle = await deps.handles.get(assignment, signal);
    signal.throwIfAborted();
    await handle.send(seq, command);
    return null;
  },
};

async function loadMessages(
  ticket: string,
  { after, upTo }: { after: number; upTo: number },
  { store, source }: Deps,
  signal: AbortSignal,
): Promise<DeliveredMessage[]> {
  const messages: DeliveredMessage[] = [];
  for (const { seq, text, images } of store.messages(ticket, after, upTo)) {
    messages.push({ seq, text, images: await Promise.all(images.map((url) => source.image(url, signal))) });
  }
  return messages;
}
