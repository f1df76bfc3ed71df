/** Running the planted faults takes a minute. These checks are quick, so that whoever moves code sees it at once. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../support/tools.ts";
import { FAULTS, verdictOn } from "./faults.ts";

test.each(FAULTS)("$name: its pattern matches one place in its file", ({ file, find }) => {
  const matches = readFileSync(join(root, file), "utf8").match(new RegExp(find, "gs")) ?? [];
  expect(matches, `Update ${find} in test/planted/faults.ts, which looks in ${file}`).toHaveLength(1);
});

test("an exception, or a failure of another kind, does not count as catching a fault", () => {
  const others = [
    "Cannot read properties of undefined (reading 'id')",
    "seed 1: #3 has two live tickets",
    'Ticket: after Init\n   code: {"tickets":[]}\n  model: {"tickets":[1]}',
    "",
  ];
  const caught = FAULTS.filter((fault) => others.some((failure) => verdictOn(fault, failure) === "caught"));
  expect(caught).toEqual([]);
});
