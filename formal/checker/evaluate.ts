/**
 * The part of TLA+ that the models use, evaluated as TLC does. Anything else is an error. Sequences are arrays, records
 * and functions are objects, and a set is a Map from each member's key to the member.
 */

const keys = new WeakMap();

export function keyOf(value) {
  if (typeof value !== "object") return typeof value === "string" ? `"${value}"` : String(value);
  if (!keys.has(value)) keys.set(value, spell(value));
  return keys.get(value);
}

function spell(value) {
  if (value instanceof Map) return `{${[...value.keys()].sort()}}`;
  if (Array.isArray(value)) return `<${value.map(keyOf)}>`;
  return `[${Object.keys(value)
    .sort()
    .map((name) => `${name}:${keyOf(value[name])}`)}]`;
}

const setOf = (members) => new Map(members.map((member) => [keyOf(member), member]));
const select = (set, keep) => new Map([...set].filter(([key, member]) => keep(member, key)));
const defined = (value, node) => {
  if (value === undefined) throw new Error(`${node.text} has no value.`);
  return value;
};
const withField = (record, name, value) => ({ ...record, [name]: value });
const at = (container, index) => container[Array.isArray(container) ? index - 1 : index];

const STRICT = {
  eq: (a, b) => (typeof a === "object" ? keyOf(a) === keyOf(b) : a === b),
  neq: (a, b) => !STRICT.eq(a, b),
  lt: (a, b) => a < b,
  gt: (a, b) => a > b,
  leq: (a, b) => a <= b,
  geq: (a, b) => a >= b,
  plus: (a, b) => a + b,
  minus: (a, b) => a - b,
  lnot: (a) => !a,
  in: (a, set) => set.has(keyOf(a)),
  notin: (a, set) => !set.has(keyOf(a)),
  cup: (a, b) => new Map([...a, ...b]),
  cap: (a, b) => select(a, (_, key) => b.has(key)),
  setminus: (a, b) => select(a, (_, key) => !b.has(key)),
  dots_2: (from, to) => setOf(Array.from({ length: to - from + 1 }, (_, index) => from + index)),
  boolean_set: () => setOf([false, true]),
  tuple_literal: (...members) => members,
  finite_set_literal: (...members) => setOf(members),
  function_evaluation: at,
};
const LIBRARY = {
  Len: (sequence) => sequence.length,
  Append: (sequence, value) => [...sequence, value],
  Cardinality: (set) => set.size,
};

/** Each name in a scope is an operator: its parameters, its body and the scope that it was defined in; or a value. */
export function scopeWith(definitions, outer) {
  const scope = { names: new Map(), outer };
  for (const { parts } of definitions)
    scope.names.set(parts[0].text, {
      parameters: parts.slice(1, -1).map(({ text }) => text),
      body: parts.at(-1),
      scope,
    });
  return scope;
}
export const binding = (outer, name, value) => ({ name, value, outer });
const lookUp = (scope, name) =>
  scope && (scope.name === name ? scope : (scope.names?.get(name) ?? lookUp(scope.outer, name)));

/** Where a node only stands for another, gives that one with its scope. */
function unfold(node, scope, states) {
  const { type, parts } = node;
  const truth = (condition) => evaluate(condition, scope, states);
  if (type === "let_in") return [parts.at(-1), scopeWith(parts.slice(0, -1), scope)];
  if (type === "if_then_else") return [parts[truth(parts[0]) ? 1 : 2], scope];
  if (type === "case")
    return [parts.find((arm) => arm.type === "other_arm" || truth(arm.parts[0])).parts.at(-1), scope];
  const operator =
    type === "identifier_ref" ? lookUp(scope, node.text) : type === "bound_op" && lookUp(scope, parts[0].text);
  if (!operator?.body) return null;
  return [
    operator.body,
    operator.parameters.reduce((inner, name, index) => binding(inner, name, truth(parts[index + 1])), operator.scope),
  ];
}

/** `states` is the current state and the next, as far as that is known. */
export function evaluate(node, scope, states) {
  const unfolded = unfold(node, scope, states);
  if (unfolded) return evaluate(...unfolded, states);
  const { type, parts, text } = node;
  const value = (part) => evaluate(part, scope, states);
  const over = ({ parts: [name, set] }, body) =>
    [...value(set).values()].map((member) => [member, evaluate(body, binding(scope, name.text, member), states)]);
  if (STRICT[type]) return defined(STRICT[type](...parts.map(value)), node);
  switch (type) {
    case "nat_number":
      return Number(text);
    case "string":
      return text.slice(1, -1);
    case "boolean":
      return text === "TRUE";
    case "identifier_ref":
    case "prev_func_val":
      return defined(lookUp(scope, text)?.value ?? states[0][text], node);
    case "prime":
      return defined(states[1][parts[0].text], node);
    case "bound_op":
      return LIBRARY[parts[0].text](...parts.slice(1).map(value));
    case "land":
      return parts.every(value);
    case "lor":
      return parts.some(value);
    case "implies":
      return !value(parts[0]) || value(parts[1]);
    case "record_value":
      return defined(value(parts[0])[parts[1].text], node);
    case "record_literal":
      return Object.fromEntries(
        parts.flatMap((part, index) => (index % 2 ? [] : [[part.text, value(parts[index + 1])]])),
      );
    case "function_literal":
      return Object.fromEntries(over(...parts));
    case "set_map":
      return setOf(over(parts[1], parts[0]).map(([, result]) => result));
    case "set_filter":
      return setOf(over(...parts).flatMap(([member, isIn]) => (isIn ? [member] : [])));
    case "bounded_quantification":
      return over(parts[1], parts[2])[parts[0].type === "forall" ? "every" : "some"](([, holds]) => holds);
    case "except":
      return parts.slice(1).reduce(
        (
          container,
          {
            parts: [
              {
                parts: [path, deeper],
              },
              update,
            ],
          },
        ) => {
          if (deeper) throw new Error(`${text}: a nested EXCEPT is not supported.`);
          const index = path.type === "except_update_record_field" ? path.parts[0].text : value(path.parts[0]);
          const updated = evaluate(update, binding(scope, "@", defined(at(container, index), node)), states);
          return Array.isArray(container) ? container.with(index - 1, updated) : withField(container, index, updated);
        },
        value(parts[0]),
      );
    default:
      throw new Error(`${text}: ${type} is not supported.`);
  }
}

/** Every way to extend `next` so that an action holds. With no current state, it is an initial predicate. */
export function solutions(node, scope, current, next) {
  const states = [current ?? next, next];
  const unfolded = unfold(node, scope, states);
  if (unfolded) return solutions(...unfolded, current, next);
  const { type, parts } = node;
  if (type === "land")
    return parts.reduce((all, part) => all.flatMap((partial) => solutions(part, scope, current, partial)), [next]);
  if (type === "lor") return parts.flatMap((part) => solutions(part, scope, current, next));
  if (type === "unchanged") {
    const namesIn = (part) =>
      part.type === "tuple_literal"
        ? part.parts.flatMap(namesIn)
        : lookUp(scope, part.text)
          ? namesIn(lookUp(scope, part.text).body)
          : [part.text];
    const names = namesIn(parts[0]);
    return names.every((name) => !(name in next) || STRICT.eq(next[name], current[name]))
      ? [{ ...next, ...Object.fromEntries(names.map((name) => [name, current[name]])) }]
      : [];
  }
  const target = current
    ? parts[0]?.type === "prime" && parts[0].parts[0]
    : parts[0]?.type === "identifier_ref" && parts[0];
  if ((type === "eq" || type === "in") && target && !(target.text in next)) {
    const given = evaluate(parts[1], scope, states);
    return (type === "eq" ? [given] : [...given.values()]).map((value) => ({ ...next, [target.text]: value }));
  }
  return evaluate(node, scope, states) ? [next] : [];
}
