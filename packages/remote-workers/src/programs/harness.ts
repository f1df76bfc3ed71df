#!/usr/bin/env node
/** A worker on another machine. A Buzz provider starts it, and all that it needs to find its router is in its environment. */
import { mkdirSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { type Logger, messageOf } from "@superagent/engine";
import { Harness } from "../harness/harness.ts";
import { readLaunch } from "../harness/launch-environment.ts";

/** Agents find a conversation by its directory, so each Pod must use the same one. */
function makeHome(): string {
  for (const parent of [process.env.HOME ?? "/", "/home/agent"]) {
    try {
      mkdirSync(join(parent, "superagent"));
      return join(parent, "superagent");
    } catch {
      // It is not writable, or another worker has it.
    }
  }
  return mkdtempSync(join(tmpdir(), "superagent-"));
}

/** One JSON object a line, for `kubectl logs`. Many can read that, so it holds neither the task nor the transcript. */
const logAt =
  (level: keyof Logger): Logger["info"] =>
  (event, fields) =>
    console.log(JSON.stringify({ at: new Date().toISOString(), level, event, ...fields }));
const logger = { info: logAt("info"), warn: logAt("warn"), error: logAt("error") };

const terminate = new AbortController();
for (const signal of ["SIGTERM", "SIGINT"]) process.on(signal, () => terminate.abort());
try {
  const { values } = parseArgs({ options: { "exit-after-inactivity": { type: "string" } } });
  const launch = readLaunch(process.env, values["exit-after-inactivity"]);
  process.exit(await new Harness(launch, { home: makeHome(), logger, terminate: terminate.signal }).run());
} catch (error) {
  console.error(messageOf(error));
  process.exit(1);
}
