import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import { Admin } from "./cluster/admin.ts";
import { ClusterCase } from "./cluster/case.ts";
import { convergenceChecks } from "./cluster/convergence.ts";
import { objectChecks } from "./cluster/objects.ts";
import { harnessChecks } from "./harness/checks.ts";
import { HarnessUnderTest } from "./harness/under-test.ts";
import { newIdentity } from "./identity.ts";
import { type ProviderOptions, ProviderUnderTest } from "./provider.ts";
import { type Check, type Result, runCheck, skip } from "./results.ts";
import { deployCheck, wireChecks } from "./wire/checks.ts";
import { prepareWire, WireSession } from "./wire/session.ts";

const CHECKS_AT_ONCE = 6;

export interface Plan extends ProviderOptions {
  executable?: string;
  harness?: string;
  /** Adds the check that deploys to the real substrate. */
  deploy?: boolean;
  config: Record<string, unknown>;
  env: Record<string, string>;
  /** Ids to run; all, if there are none. */
  only: string[];
  /** For copies and homes. */
  directory: string;
  /** Holds what must be closed if the run is interrupted. */
  open: Set<{ close(): unknown }>;
  finished(result: Result): void;
}

export interface Findings {
  results: Result[];
  /** What the run did not show, which a count of passes would hide. */
  notes: string[];
}

function notesOn(results: Result[], provider: ProviderUnderTest, { deploy, kubeconfig }: Plan): string[] {
  const notes: string[] = [];
  if (results.some(({ inconclusive }) => inconclusive))
    notes.push(
      "Some refusals prove nothing, since it refuses valid requests too. Give it what it lacks with --config, --env, --home or --command.",
    );
  if (!provider.hasDeployed) notes.push("No deploy was seen to work.");
  if (!deploy && !kubeconfig)
    notes.push("To check that a deploy works, and that a second gives the same id, pass --deploy.");
  return notes;
}

export async function runSuites(plan: Plan): Promise<Findings> {
  const { executable, kubeconfig, harness, deploy, home, config, env, only, directory, open, finished } = plan;
  if (only.includes(deployCheck.id) && !deploy) throw new Error(`${deployCheck.id} needs --deploy.`);
  const all = [...wireChecks, deployCheck, ...convergenceChecks, ...objectChecks, ...harnessChecks];
  const unknown = only.filter((id) => !all.some((check) => check.id === id));
  if (unknown.length > 0) throw new Error(`No check has the id ${unknown.join(", ")}.`);
  const limit = pLimit(CHECKS_AT_ONCE);
  const results: Promise<Result>[] = [];

  function add<Subject extends object>(checks: Check<Subject>[], make: () => Subject & { close?(): unknown }): void {
    for (const check of checks.filter(({ id }) => only.length === 0 || only.includes(id))) {
      const attempt = () =>
        runCheck(check, async (should) => {
          const subject = make();
          const closer = { close: () => subject.close?.() };
          open.add(closer);
          await check.run(subject, should).finally(() => open.delete(closer) && closer.close());
        });
      results.push(
        limit(attempt).then((result) => {
          finished(result);
          return result;
        }),
      );
    }
  }

  const provider = executable ? new ProviderUnderTest(executable, directory, env, plan) : null;
  if (provider) {
    const admin = kubeconfig ? await Admin.connect(kubeconfig) : null;
    const wire = await prepareWire({ provider, config, identity: newIdentity() });
    add(deploy ? [...wireChecks, deployCheck] : wireChecks, () => new WireSession(wire));
    add([...convergenceChecks, ...objectChecks], () =>
      admin ? new ClusterCase(admin, provider, wire.config) : skip("it needs --kubeconfig"),
    );
  }
  if (harness)
    add(
      harnessChecks,
      () =>
        new HarnessUnderTest(harness, {
          PATH: process.env.PATH ?? "",
          HOME: home ?? mkdtempSync(join(directory, "home-")),
          ...env,
        }),
    );
  const ended = await Promise.all(results);
  return { results: ended, notes: provider ? notesOn(ended, provider, plan) : [] };
}
