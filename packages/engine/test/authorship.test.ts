import { expect, test } from "vitest";
import { isByPeople } from "../src/model/authorship.ts";

const borrowed = { id: "a", borrowsBranch: true, upstream: {} };
const pull = { base: "main", branch: "feature", branchTip: "1" };

test.each([
  ["the base alone", { ...borrowed, borrowsBranch: false }, { ...pull, branchTip: null }, [], true],
  ["a person's pull request", borrowed, pull, [], true],
  ["the ticket's own branch", { ...borrowed, borrowsBranch: false }, pull, [], false],
  ["a person's branch after a push", { ...borrowed, upstream: { pushed: "1" } }, pull, [], false],
  ["a person's branch during a push", { ...borrowed, upstream: { pushing: {} } }, pull, [], false],
  ["a person's branch after an earlier ticket", borrowed, pull, [{ id: "b" }], false],
  ["a person's pull request from an agent's branch", borrowed, { ...pull, branch: "agent/1" }, [], false],
  ["an agent's branch as the base", borrowed, { ...pull, base: "agent/1", branchTip: null }, [], false],
])("S-54 whether only people wrote %s", (_, ticket, checkout, others, expected) => {
  expect(isByPeople(ticket, checkout, [ticket, ...others], "agent/")).toBe(expected);
});
