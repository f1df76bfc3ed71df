/** Parses a model with the TLA+ project's own grammar, and names its actions, fairness and claims. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import Parser from "web-tree-sitter";

await Parser.init();
const parser = new Parser();
parser.setLanguage(
  await Parser.Language.load(
    createRequire(import.meta.url).resolve("@tlaplus/tree-sitter-tlaplus/tree-sitter-tlaplus.wasm"),
  ),
);

const PUNCTUATION = /comment|bullet|bracket|def_eq|all_map_to|set_in|case_arrow|case_box/;

/** Operators become nodes of their own: `a + b` is `{ type: "plus", parts: [a, b] }`. */
function simplify(node) {
  const parts = node.namedChildren.filter(({ type }) => !PUNCTUATION.test(type)).map(simplify);
  const operator = { bound_prefix_op: 0, bound_infix_op: 1, bound_postfix_op: 1 }[node.type];
  if (node.type === "parentheses" || node.type.endsWith("j_item")) return parts[0];
  const type =
    operator === undefined
      ? node.type.replace("conj_list", "land").replace("disj_list", "lor")
      : parts.splice(operator, 1)[0].type;
  return { type, parts, text: node.text };
}

export function loadModel(name, [, find, replacement] = []) {
  const read = (ending) => readFileSync(new URL(`../${name}.${ending}`, import.meta.url), "utf8");
  const [original, cfg] = [read("tla"), read("cfg")];
  if (find && original.split(find).length !== 2)
    throw new Error(`${name}.tla does not hold this exactly once: ${find}`);
  const source = find ? original.replace(find, () => replacement) : original;
  const { rootNode } = parser.parse(source);
  if (rootNode.hasError) throw new Error(`${name}.tla does not parse.`);
  const units = simplify(rootNode).parts[0].parts;
  const definitions = units.filter(({ type }) => type === "operator_definition");
  const body = (wanted) => definitions.find(({ parts }) => parts[0].text === wanted)?.parts.at(-1);
  const listed = (keyword) => [...cfg.matchAll(new RegExp(`^${keyword} (.*)$`, "gm"))].map(([, rest]) => rest);
  const flatten = (type, node) => (node.type === type ? node.parts.flatMap((part) => flatten(type, part)) : [node]);
  /** A name that stands for a list of alternatives comes apart into single actions. */
  const actionsOf = (node) =>
    body(node.text)?.type === "lor" ? flatten("lor", body(node.text)).flatMap(actionsOf) : [node];

  return {
    name,
    source,
    definitions,
    body,
    constants: listed("CONSTANT"),
    invariants: listed("INVARIANT"),
    actions: actionsOf({ text: "Next" }),
    variables: units.find(({ type }) => type === "variable_declaration").parts.map(({ text }) => text),
    fairness: flatten("land", body("Spec"))
      .filter(({ type }) => type === "fairness")
      .map(({ text, parts }) => ({
        isStrong: text.startsWith("SF"),
        actions: actionsOf(parts[1]).map((action) => action.text),
      })),
    properties: listed("PROPERTY").map((claim) => {
      if (body(claim)?.type !== "leads_to") throw new Error(`${claim} is not of the form P ~> Q.`);
      return { claim, from: body(claim).parts[0], to: body(claim).parts[1] };
    }),
  };
}
