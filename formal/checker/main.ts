/** `npm run formal [MODEL…]`: every claim must hold, every broken variant must fail, and every action must be reachable. */
import { variants } from "../variants.ts";
import { keyOf } from "./evaluate.ts";
import { explore, pathTo } from "./explore.ts";
import { counterexample } from "./liveness.ts";
import { loadModel } from "./model.ts";
import { withTlaChecker, withTlc } from "./other-checkers.ts";

const jar = process.env.TLA2TOOLS_JAR;
const checkers = { "tla-checker": withTlaChecker, ...(jar && { TLC: (model) => withTlc(model, jar) }) };
const wayTo = (state) =>
  `${pathTo(state)
    .map(({ action }) => action)
    .join(", ")}: ${keyOf(state.value)}`;

function report(isGood, text) {
  console.log(`  ${isGood ? "ok    " : "FAILED"}  ${text}`);
  if (!isGood) process.exitCode = 1;
}

function isViolated(model, claim) {
  const property = model.properties.find((one) => one.claim === claim);
  return property
    ? counterexample(explore(model), model.fairness, property) !== null
    : explore(model, [claim]).violated === claim;
}

console.log(`Checkers: formal/checker (invariants and liveness), confirmed by ${Object.keys(checkers).join(" and ")}`);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(variants)) {
  const model = loadModel(name);
  const graph = explore(model, model.invariants);
  if (graph.violated) throw new Error(`${name}: ${graph.violated} is violated by ${wayTo(graph.at)}`);
  const edges = graph.states.flatMap((state) => state.edges);
  console.log(`\n${name}: ${graph.states.length} states, ${edges.length} transitions`);
  for (const [checker, check] of Object.entries(checkers)) {
    const { states, error } = check(model);
    report(!error && states === graph.states.length, `${checker} finds ${states} states, and ${error ?? "no error"}`);
  }
  const unreached = model.actions
    .map(({ text }) => text)
    .filter((action) => !edges.some((edge) => edge.action === action));
  report(
    unreached.length === 0,
    unreached.length > 0 ? `never taken: ${unreached}` : `each of its ${model.actions.length} actions is taken`,
  );

  for (const { claim, ...property } of [...model.invariants.map((claim) => ({ claim })), ...model.properties]) {
    const stuck = property.to && counterexample(graph, model.fairness, property);
    const variant = variants[name][claim];
    if (stuck) report(false, `${claim} is violated: it can be stuck after ${wayTo(stuck)}`);
    else if (!variant) report(false, `${claim} has no broken variant`);
    else {
      const fails = isViolated(loadModel(name, variant), claim);
      report(fails, `${claim} holds; the variant "${variant[0]}" ${fails ? "violates it" : "DOES NOT violate it"}`);
    }
  }
}
