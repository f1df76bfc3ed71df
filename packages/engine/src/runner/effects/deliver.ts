import { messageOf, RetryLater } from "../../errors.ts";
import { isByPeople } from "../../model/authorship.ts";
import type { Profile } from "../../model/profile.ts";
import { hasFixedAgent, type Ticket } from "../../model/ticket.ts";
import type { Checkout, DeliveredMessage, WorkerCommand } from "../../model/worker-commands.ts";
import { FAILURE_THRESHOLD } from "../health.ts";
import type { Deps, Handler } from "./handler.ts";
import { loadProfile } from "./read-profile.ts";
import { checkStepBase, recheckBlockers } from "./steps.ts";

interface Start {
  checkout: Checkout;
  profile: Profile;
}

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
      let start: Start;
      try {
        start = await checkOut(ticket, deps, signal);
        checkStepBase(ticket, start.checkout, deps);
      } catch (error) {
        // A gate's task waits for the forge, as the push after it would.
        if (delivery.type !== "run" || failures < FAILURE_THRESHOLD || error instanceof RetryLater) throw error;
        return { type: "checkoutFailed", ticket: id, assignment, error: messageOf(error) };
      }
      if (delivery.type === "run") {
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

/** The current tips, and the profile as it stands at them. */
async function checkOut(ticket: Ticket, deps: Deps, signal: AbortSignal): Promise<Start> {
  const { id, thread } = ticket;
  const fetched = await deps.source.checkout(ticket, signal);
  const agent = hasFixedAgent(ticket) ? ticket.agent : undefined;
  const profile = await loadProfile(deps, thread, { base: ticket.base, fetch: false, agent }, signal);
  if (JSON.stringify(profile) !== JSON.stringify(ticket.profile))
    deps.commit({ type: "profileRead", ticket: id, profile });
  // A first profile may have named another base.
  const current = deps.store.ticket(id) ?? ticket;
  if (current.base !== ticket.base) return checkOut(current, deps, signal);
  const byPeople = isByPeople(current, fetched, deps.store.ticketsOnThread(thread.id), deps.policy.branchPrefix);
  return { checkout: { ...fetched, ticket: id, byPeople }, profile };
}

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
