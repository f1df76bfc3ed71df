// A provider whose substrate is this machine: each agent is a background process.
// To install one, bundle it into a single file named buzz-backend-local, as the test beside it does.
import { spawn, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, rmdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type Deployment, type Provider, serveProvider } from "@superagent/provider-protocol";

interface Config {
  harness?: string;
  directory?: string;
  inactivity_seconds?: number;
}

function isRunning(file: string): boolean {
  return (
    existsSync(file) &&
    /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", readFileSync(file, "utf8")]).stdout.toString())
  );
}

// Parallel deploys of one key take turns, so that they end in one process.
async function lock(path: string, signal: AbortSignal): Promise<() => void> {
  while (!mkdirSync(path, { recursive: true })) await setTimeout(50, null, { signal });
  return () => rmdirSync(path);
}

async function deploy({ pubkey, config, environment, signal }: Deployment<Config>): Promise<string> {
  const { harness = "buzz-acp", directory = join(homedir(), ".buzz-local"), inactivity_seconds = 7200 } = config;
  const file = join(directory, pubkey);
  const unlock = await lock(`${file}.lock`, signal);
  try {
    if (!isRunning(file)) {
      const variables = environment({
        generation: randomBytes(4).toString("hex"),
        inactivitySeconds: inactivity_seconds,
      });
      const child = spawn(harness, {
        env: { ...variables, PATH: process.env.PATH, HOME: process.env.HOME },
        detached: true,
        stdio: "ignore",
      });
      await once(child, "spawn");
      writeFileSync(file, String(child.pid));
    }
    return `local-${pubkey.slice(0, 12)}`;
  } finally {
    unlock();
  }
}

const properties = {
  harness: { type: "string", default: "buzz-acp" },
  directory: { type: "string" },
  inactivity_seconds: { type: "number", default: 7200 },
} as const;
const provider: Provider<Config> = {
  name: "local",
  version: "1.0.0",
  description: "Runs agents as processes on this machine",
  configSchema: () => ({ type: "object", properties }),
  deploy,
};
serveProvider(provider, process.stdin, process.stdout).then(() => process.exit(0));
