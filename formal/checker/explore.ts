import { binding, evaluate, keyOf, scopeWith, solutions } from "./evaluate.ts";

/**
 * Every reachable state, nearest first, with its transitions and their actions' names. It ends early, with `violated`
 * set, at the first state that breaks one of `invariants`.
 */
export function explore(model, invariants = []) {
  const constants = model.constants.map((line) => line.split(" = "));
  const scope = scopeWith(
    model.definitions,
    constants.reduce((outer, [name, value]) => binding(outer, name, Number(value)), null),
  );
  const states = new Map();
  function stateOf(value, from) {
    const missing = model.variables.filter((name) => !(name in value));
    if (missing.length > 0) throw new Error(`${from?.action ?? "Init"} gives no value to ${missing}.`);
    const key = keyOf(value);
    if (!states.has(key))
      states.set(key, { value, from, edges: [], holds: (formula) => evaluate(formula, scope, [value]) });
    return states.get(key);
  }

  for (const value of solutions(model.body("Init"), scope, null, {})) stateOf(value, null);
  for (const state of states.values()) {
    const violated = invariants.find((name) => !state.holds(model.body(name)));
    if (violated) return { states: [...states.values()], violated, at: state };
    for (const node of model.actions) {
      const action = node.text;
      const targets = new Set(
        solutions(node, scope, state.value, {}).map((value) => stateOf(value, { state, action })),
      );
      for (const to of targets) state.edges.push({ action, to });
    }
  }
  return { states: [...states.values()] };
}

/** The shortest way to a state: the initial state, then each transition. */
export function pathTo(state) {
  return state.from
    ? [...pathTo(state.from.state), { action: state.from.action, to: state }]
    : [{ action: "Init", to: state }];
}
