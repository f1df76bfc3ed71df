import { isDeepStrictEqual } from "node:util";
import { explore, pathTo } from "../checker/explore.ts";
import { loadModel } from "../checker/model.ts";

/**
 * Takes the real code through every transition of a model, and compares states after each step.
 *
 * `start(initial)` sets the code up afresh. It gives a method for each action, named as in the model and called with
 * the action's arguments, and `observe`, which gives the code's state in the model's terms. `view` picks what to expect
 * from a model's state.
 */
export async function replay(name, { start, view }) {
  const { states } = explore(loadModel(name));
  const untaken = new Map(states.map((state) => [state, [...state.edges]]));
  for (const state of states) {
    while (untaken.get(state).length > 0) {
      const walk = pathTo(state);
      for (let edge = untaken.get(state).pop(); edge; edge = untaken.get(edge.to).pop()) walk.push(edge);
      const code = await start(walk[0].to.value);
      try {
        for (const [index, { action, to }] of walk.entries()) {
          const [, method, args = ""] = /^(\w+)(?:\((.*)\))?/.exec(action);
          if (index > 0)
            await code[method](...JSON.parse(`[${args.replace(/TRUE|FALSE/g, (word) => word.toLowerCase())}]`));
          const [actual, expected] = [await code.observe(), view(to.value)];
          if (isDeepStrictEqual(actual, expected)) continue;
          const steps = walk.slice(0, index + 1).map((step) => step.action);
          throw new Error(
            `${name}: after ${steps.join(", ")}\n   code: ${JSON.stringify(actual)}\n  model: ${JSON.stringify(expected)}`,
          );
        }
      } finally {
        await code.close?.();
      }
    }
  }
  return states.reduce((count, { edges }) => count + edges.length, 0);
}
