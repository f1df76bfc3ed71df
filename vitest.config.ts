import { defineConfig } from "vitest/config";
import { SkipReporter } from "./test/support/skip-reporter.ts";

export default defineConfig({
  ssr: { resolve: { conditions: ["@superagent/source", "node"] } },
  test: {
    include: ["{packages,apps}/*/test/**/*.test.ts", "{test,examples,formal}/**/*.test.ts"],
    reporters: ["default", new SkipReporter(Boolean(process.env.CI))],
    // Most suites wait on real processes, so the limits only catch hangs and workers outnumber cores.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 3,
    expect: { poll: { timeout: 60_000, interval: 50 }, requireAssertions: true },
  },
});
