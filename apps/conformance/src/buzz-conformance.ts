#!/usr/bin/env node
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import yargs from "yargs";
import manifest from "../package.json" with { type: "json" };
import { formatResult, junit, tally } from "./results.ts";
import { type Plan, runSuites } from "./suites.ts";

const text = (describe: string) => ({ type: "string", requiresArg: true, describe }) as const;
const list = (describe: string) =>
  ({ ...text(describe), array: true, nargs: 1, default: [] as string[], defaultDescription: "none" }) as const;

async function main(directory: string, open: Plan["open"]): Promise<number> {
  const flags = yargs(process.argv.slice(2))
    .scriptName("buzz-conformance")
    .usage("Checks a Buzz provider, or a harness, from the outside.\n\nUsage: $0 [executable] [options]")
    .options({
      kubeconfig: text("Adds the cluster cases, in namespaces that are made and removed for them"),
      image: text("For the cluster cases: any image with sh, pinned by digest"),
      config: text("A provider_config that the provider accepts, as JSON; its defaults fill the rest"),
      home: text("The program's HOME, for a login or settings that it needs; an empty one by default"),
      command: text("The agent's program in each deploy; `true` by default"),
      deploy: { type: "boolean", describe: "Deploy one key twice on the real substrate. It leaves one agent there" },
      harness: text("A shell command that starts a harness"),
      env: list("NAME=value for the provider or harness"),
      only: list("Run only the checks with this id"),
      json: { type: "boolean", describe: "Print the results as JSON" },
      junit: text("Write the results to this file as JUnit XML"),
    })
    .example("$0 ./buzz-backend-mine", "The wire level")
    .example("$0 ./buzz-backend-kubernetes --kubeconfig kind.yaml --image busybox@sha256:…", "And the cluster")
    .example("$0 --harness buzz-acp", "A harness")
    .epilogue("Exits 0 with no failure, 1 with one, and 2 when it could not run or could not judge a refusal.")
    .demandCommand(0, 1)
    .strictOptions()
    .version(manifest.version)
    .wrap(Math.min(process.stdout.columns || 100, 110))
    .fail((message, error) => {
      throw error ?? new Error(`${message}. See --help.`);
    })
    .parseSync();
  const executable = flags._[0]?.toString();
  if (!executable && !flags.harness) throw new Error("Name a provider's executable, or give --harness. See --help.");
  if (executable && !statSync(executable, { throwIfNoEntry: false })?.isFile())
    throw new Error(`${executable} is no file. Give the path of the provider's executable.`);
  if (flags.env.some((pair) => !pair.includes("="))) throw new Error("--env takes NAME=value.");
  if (flags.home && !statSync(flags.home, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`${flags.home} is no folder. Give --home the folder that holds the program's login.`);
  const config = await Promise.resolve()
    .then(() => JSON.parse(flags.config ?? "{}"))
    .catch(() => Promise.reject(new Error("--config takes a JSON object.")));

  const { results, notes } = await runSuites({
    executable,
    directory,
    open,
    kubeconfig: flags.kubeconfig && resolve(flags.kubeconfig),
    home: flags.home && resolve(flags.home),
    command: flags.command,
    deploy: flags.deploy,
    harness: flags.harness,
    only: flags.only.flatMap((ids) => ids.split(",")),
    config: { ...config, ...(flags.image && { image: flags.image }) },
    env: Object.fromEntries(flags.env.map((pair) => pair.split(/=(.*)/s, 2))),
    finished: (result) => flags.json || console.log(formatResult(result)),
  });
  const counts = tally(results);
  if (flags.junit) writeFileSync(flags.junit, junit(results));
  const total = `${counts.pass} passed, ${counts.fail} failed, ${counts.warning} with warnings, ${counts.skipped} skipped.`;
  console.log(flags.json ? JSON.stringify({ ...counts, notes, results }) : ["", total, ...notes].join("\n"));
  if (counts.fail > 0) return 1;
  // Otherwise a provider that checks nothing would pass in CI.
  return results.some(({ inconclusive }) => inconclusive) ? 2 : 0;
}

const directory = mkdtempSync(join(tmpdir(), "buzz-conformance-"));
const open: Plan["open"] = new Set();
const interrupted = new Promise<number>((resolve) =>
  process.once("SIGINT", () => resolve(130)).once("SIGTERM", () => resolve(143)),
);
const code = await Promise.race([interrupted, main(directory, open)]).catch((error: Error) => {
  console.error(error.message);
  return 2;
});
await Promise.allSettled([...open].map((subject) => subject.close()));
rmSync(directory, { recursive: true, force: true });
process.stdout.write("", () => process.exit(code));
