import { defineConfig } from "vitest/config";
import { LongFirst } from "./test/support/sequencer.ts";
import { SkipReporter } from "./test/support/skip-reporter.ts";

const TESTS = ["{packages,apps}/*/test/**/*.test.ts", "{test,examples,formal}/**/*.test.ts"];
/** These restart the cluster's API server or fill the machine, so they run after the rest. */
const ALONE = "test/**/*.alone.test.ts";

export default defineConfig({
  ssr: { resolve: { conditions: ["@superagent/source", "node"] } },
  test: {
    projects: [
      { extends: true, test: { name: "shared", include: TESTS, exclude: [ALONE, "**/node_modules/**"] } },
      { extends: true, test: { name: "alone", include: [ALONE], maxWorkers: 1, sequence: { groupOrder: 1 } } },
    ],
    reporters: ["default", new SkipReporter(Boolean(process.env.CI))],
    // Most suites wait on real processes, so the limits only catch hangs and workers outnumber cores.
    testTimeout: 240_000,
    hookTimeout: 120_000,
    maxWorkers: 4,
    sequence: { sequencer: LongFirst },
    expect: { poll: { timeout: 60_000, interval: 50 }, requireAssertions: true },
  },
});
