/** `P ~> Q` on a state graph: it fails if a fair behaviour can stay away from Q for ever, once P has held. */

function finishingOrder(states, successors) {
  const [seen, order] = [new Set(), []];
  for (const root of states) {
    const stack = seen.has(root) ? [] : [[root, successors(root).values()]];
    for (seen.add(root); stack.length > 0; ) {
      const { value: next, done } = stack.at(-1)[1].next();
      if (done) order.push(stack.pop()[0]);
      else if (!seen.has(next) && seen.add(next)) stack.push([next, successors(next).values()]);
    }
  }
  return order;
}

/** The strongly connected parts of a set of states, by Kosaraju's two passes. */
function components(within) {
  const successors = (state) => state.edges.flatMap(({ to }) => (within.has(to) ? [to] : []));
  const predecessors = new Map([...within].map((state) => [state, []]));
  for (const state of within) for (const next of successors(state)) predecessors.get(next).push(state);
  const left = new Set(within);
  return finishingOrder(within, successors)
    .reverse()
    .flatMap((root) => {
      if (!left.delete(root)) return [];
      const component = new Set([root]);
      for (const state of component)
        for (const earlier of predecessors.get(state)) if (left.delete(earlier)) component.add(earlier);
      return [component];
    });
}

/** A single state counts too, since a behaviour may stutter there. */
function fairPlace(within, fairness) {
  for (const component of components(within)) {
    const moves = (state, { actions }) =>
      state.edges.filter(({ action, to }) => to !== state && actions.includes(action));
    const neglected = fairness.filter(
      (duty) => ![...component].some((state) => moves(state, duty).some(({ to }) => component.has(to))),
    );
    if (neglected.some((duty) => !duty.isStrong && [...component].every((state) => moves(state, duty).length > 0)))
      continue;
    const calm = [...component].filter(
      (state) => !neglected.some((duty) => duty.isStrong && moves(state, duty).length > 0),
    );
    const found = calm.length === component.size ? calm[0] : fairPlace(new Set(calm), fairness);
    if (found) return found;
  }
  return null;
}

/** A state in which a fair behaviour can be stuck, or null. */
export function counterexample({ states }, fairness, { from, to }) {
  const waiting = new Set(states.filter(({ holds }) => holds(from) && !holds(to)));
  if (waiting.size === 0) throw new Error(`${from.text} never holds, so the claim says nothing.`);
  for (const { edges } of waiting) for (const edge of edges) if (!edge.to.holds(to)) waiting.add(edge.to);
  return fairPlace(waiting, fairness);
}
