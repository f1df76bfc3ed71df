import { checkAgentStarts } from "../doctor/agent.ts";
import { checkForges } from "../doctor/forges.ts";
import { checkModel } from "../doctor/model.ts";
import { checkNotify } from "../doctor/notify.ts";
import { Report } from "../doctor/report.ts";
import { checkRepositories } from "../doctor/repositories.ts";
import { checkMachine } from "../doctor/sandbox.ts";
import { checkStore } from "../doctor/store.ts";
import { surprisesIn } from "../doctor/surprises.ts";
import { checkWorkers } from "../doctor/workers.ts";
import { loadConfiguration } from "../settings/load.ts";
import { createState } from "../state.ts";
import { print, printJson } from "../terminal.ts";

/** A part that depends on one that failed is not tried. */
async function runChecks(report: Report, verify: boolean): Promise<void> {
  const configuration = await report.check(
    "settings",
    () => loadConfiguration(process.env),
    (loaded) => [loaded.state.config, ...loaded.warnings, ...surprisesIn(loaded)].join("\n! "),
  );
  if (!configuration) return;
  createState(configuration.state);
  await checkStore(report, configuration);
  await checkNotify(report, configuration);
  const source = await checkForges(report, configuration);
  report.secrets = () => source?.parts.flatMap((part) => part.secrets()) ?? [];
  const agent = await checkAgentStarts(report, configuration);
  if (!agent) return;
  await checkMachine(report, configuration, agent);
  await checkModel(report, configuration, agent);
  if (source) await checkWorkers(report, configuration, agent, source);
  if (source && verify) await checkRepositories(report, configuration);
}

/** Tries every part for real. */
export async function doctor({ json, verify }: { json: boolean; verify: boolean }): Promise<void> {
  const report = new Report(json);
  await runChecks(report, verify);
  const { results } = report;
  const ok = results.every((result) => result.ok);
  if (json) printJson({ ok, results });
  else print("", ok ? "All is well." : "Mend the above, then run `superagent doctor` again.");
  process.exitCode = ok ? 0 : 3;
}
