import { expect, test } from "vitest";
import { play, stepsFor } from "./history.ts";

test("S-91 S-93 S-94 in 60 histories of plans, no step is opened unapproved or twice, starts early, or outlives a stop", {
  timeout: 400_000,
}, async () => {
  let stepRuns = 0;
  const failed = [];
  for (let seed = 21; seed <= 80; seed++) {
    const { faults, record } = await play(stepsFor(seed, "plans"));
    if (faults.length > 0) failed.push({ seed, faults });
    stepRuns += record.stepRuns;
  }
  expect(failed).toEqual([]);
  expect(stepRuns).toBeGreaterThan(30);
});
