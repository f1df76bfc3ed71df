/** Programs that follow the docs import these names. One may be added here, and none removed. */
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { root } from "./support/tools.ts";

/** By entry point: each name that the docs, a README, `examples/` or `ports.ts` has used in a release. */
const DOCUMENTED = {
  "agents/src/index.ts": { values: "agentSettings confine createJudge installFiles startAgent" },
  "engine/src/index.ts": {
    values: "RetryLater SetupError createRouter parseVerdict step",
    types: `Changes Checkout Clock Decision Departure EffectRow Fact Happening History Image Intake Judge JudgeAnswer
      JudgeQuestion Launch LogFields Logger Message Notice Page PostAttempt Publication PublishRequest Reading Report
      Source SourceFact StateReader Store SweepRules Thread ThreadContext Ticket TicketStatus Trigger Usage Work
      WorkerCommand WorkerHandle WorkerHost`,
  },
  "github-source/src/index.ts": { values: "createGitHubSource" },
  "herdr-workers/src/index.ts": { values: "createLocalHost headless herdr tmux" },
  "k8s-provider/src/index.ts": { values: "kubernetesProvider" },
  "panel/src/index.ts": { values: "startMetrics startPanel" },
  "provider-protocol/src/index.ts": { values: "deployAgent jsonSchemas serveProvider" },
  "remote-workers/src/index.ts": { values: "createRemoteHost harnessProgram" },
  "store/src/index.ts": { values: "openStore" },
  "store/src/lock.ts": { values: "isLocked tryLock" },
  "testkit/src/index.ts": {
    values: "hostContract play scriptedAgent sourceContract startGitHub startHerdr startModel",
  },
  "worker/src/index.ts": { values: "Endpoint Worker" },
};

const fileOf = (entry) => join(root, "packages", entry);
const program = ts.createProgram(Object.keys(DOCUMENTED).map(fileOf), {
  module: ts.ModuleKind.NodeNext,
  customConditions: ["@superagent/source"],
  noLib: true,
  types: [],
});
const checker = program.getTypeChecker();

test.each(Object.entries(DOCUMENTED))("%s still exports its documented names", async (entry, { values, types }) => {
  const atRunTime = await import(fileOf(entry));
  const declared = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(fileOf(entry))));
  const missing = [
    ...values.split(/\s+/).filter((name) => atRunTime[name] === undefined),
    ...(types?.split(/\s+/) ?? []).filter((name) => !declared.some((symbol) => symbol.name === name)),
  ];
  expect(missing).toEqual([]);
});
