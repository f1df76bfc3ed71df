import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import { Admin } from "./cluster/admin.ts";
import { convergenceChecks } from "./cluster/convergence.ts";
import { objectChecks } from "./cluster/objects.ts";
import { Scene } from "./cluster/scene.ts";
import { harnessChecks } from "./harness/checks.ts";
import { Rig } from "./harness/rig.ts";
import { ProviderUnderTest } from "./provider.ts";
import { type Check, judge, type Result, skip } from "./results.ts";
import { prepareWire, wireChecks } from "./wire.ts";

const CHECKS_AT_ONCE = 6;

export interface Plan {
  executable?: string;
  kubeconfig?: string;
  harness?: string;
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

export async function runSuites({
  executable,
  kubeconfig,
  harness,
  config,
  env,
  only,
  directory,
  open,
  finished,
}: Plan): Promise<Result[]> {
  const all = [...wireChecks, ...convergenceChecks, ...objectChecks, ...harnessChecks];
  const unknown = only.filter((id) => !all.some((check) => check.id === id));
  if (unknown.length > 0) throw new Error(`No check has the id ${unknown.join(", ")}.`);
  const limit = pLimit(CHECKS_AT_ONCE);
  const results: Promise<Result>[] = [];

  function add<Subject extends object>(checks: Check<Subject>[], make: () => Subject & { close?(): unknown }): void {
    for (const check of checks.filter(({ id }) => only.length === 0 || only.includes(id))) {
      const attempt = () =>
        judge(check, async (should) => {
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

  if (executable) {
    const admin = kubeconfig ? await Admin.connect(kubeconfig) : null;
    const provider = new ProviderUnderTest(executable, directory, env);
    const wire = await prepareWire(provider, config);
    add(wireChecks, () => wire);
    add([...convergenceChecks, ...objectChecks], () =>
      admin ? new Scene(admin, provider, wire.config) : skip("it needs --kubeconfig"),
    );
  }
  if (harness)
    add(
      harnessChecks,
      () => new Rig(harness, { PATH: process.env.PATH ?? "", HOME: mkdtempSync(join(directory, "home-")), ...env }),
    );
  return Promise.all(results);
}
