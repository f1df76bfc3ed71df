/** The engine's step on records in memory, which a replay can set up thousands of times. */
import { defaultPolicy, initialRouterState, step } from "../../packages/engine/src/index.ts";

export const context = {
  title: "",
  body: { author: "maintainer", text: "", trusted: true },
  history: [],
  assignees: [],
  images: [],
};

export function stepInMemory() {
  const [tickets, threads, notices] = [new Map(), new Map(), []];
  let [router, effects, ids] = [initialRouterState, [], 0];
  const copy = (record) => record && JSON.parse(JSON.stringify(record));
  const idsWith = (keep) => [...tickets.values()].filter(keep).map(({ id }) => id);
  const reader = {
    router: () => copy(router),
    thread: (id) => copy(threads.get(id)),
    ticket: (id) => copy(tickets.get(id)),
    ticketIds: (status) => idsWith((ticket) => ticket.status === status),
    oldestQueued: () => reader.ticketIds("queued"),
    ticketIdOnBranch: (_, branch) => idsWith((ticket) => !ticket.ended && ticket.branch === branch)[0],
  };
  function apply(fact) {
    const changes = step(reader, fact, { now: 0, newId: () => `id${++ids}`, policy: defaultPolicy });
    router = changes.router ?? router;
    for (const ticket of changes.tickets) tickets.set(ticket.id, ticket);
    for (const thread of changes.threads) threads.set(thread.id, thread);
    effects = [...effects.filter(({ lane }) => !changes.cancelled.includes(lane)), ...changes.effects];
    notices.push(...changes.effects.flatMap(({ effect }) => (effect.type === "post" ? effect : [])));
  }
  /** The code must have asked for each effect that the model carries out. */
  function finish(what, keep = () => true) {
    const index = effects.findIndex(({ effect }) => effect.type === what && keep(effect));
    if (index < 0) throw new Error(`The step planned no ${what}.`);
    return effects.splice(index, 1)[0].effect;
  }
  return { tickets, threads, notices, apply, finish, effects: () => effects.map(({ effect }) => effect) };
}
