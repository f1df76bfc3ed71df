import { expect, test } from "vitest";
import { start } from "./start.ts";

test.each([
  { seconds: 5, isAssigned: true },
  { seconds: 45, isAssigned: false },
])("S-100 after a verdict that takes $seconds s, the early worker is assigned: $isAssigned", async (row) => {
  const early = { assignment: "", isRemoved: false };
  const world = await start({}, ({ host }) => {
    const port = host.port.bind(host);
    host.port = (point) => ({
      ...port(point),
      startEarly({ assignment }) {
        early.assignment = assignment;
        return { remove: async () => void Object.assign(early, { isRemoved: true }) };
      },
    });
  });
  world.judge = (_, signal) =>
    world.clock.sleep(row.seconds * 1000, signal).then(() => ({ kind: "accept", reason: "A request." }));
  world.repo.openIssue("maintainer", "Fix the typo");
  await world.pass(60);
  expect(early.assignment).not.toBe("");
  expect([world.ticket.assignment.id === early.assignment, early.isRemoved]).toEqual([row.isAssigned, !row.isAssigned]);
});
