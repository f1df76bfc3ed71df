#!/usr/bin/env node
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { kubernetesProvider, pruneNamespace } from "@superagent/k8s-provider";
import { serveProvider } from "@superagent/provider-protocol";
import manifest from "../package.json" with { type: "json" };
import { DESKTOP_ID, installExecutable } from "./executable.ts";

/** Buzz's own agent image. It only prefills a host's form. */
const DEFAULT_IMAGE =
  "ghcr.io/block/buzz-sprig:sha-6530b58@sha256:17facfc7608d8ddb33bc056c9aaba1098f4ef6abe5655702fbfd7584d1f74d76";

const HELP = `buzz-backend-kubernetes runs agents as Kubernetes Pods.

It is a provider: Buzz Desktop or superagent starts it, writes one JSON request to its
stdin, and reads one JSON reply. It reaches the cluster through your kubeconfig.

  buzz-backend-kubernetes install [--into DIRECTORY]
      Put a self-contained copy in ~/.local/bin, where hosts find it.
      Buzz Desktop lists it as ${DESKTOP_ID}.
  buzz-backend-kubernetes prune [--namespace NAME] [--context NAME] [--keep-seconds N]
      Remove superagent's finished Pods and their Secrets, once their keep time has passed.
  echo '{"op":"info"}' | buzz-backend-kubernetes
      Ask what a host asks first.
  buzz-backend-kubernetes --help | --version`;

const text = { type: "string" } as const;
const flag = { type: "boolean" } as const;
const OPTIONS = {
  into: text,
  namespace: { ...text, short: "n" },
  context: text,
  "keep-seconds": text,
  "or-say-why": flag,
  help: { ...flag, short: "h" },
  version: flag,
};

async function main(args: string[]): Promise<void> {
  const { env, stdin, stdout } = process;
  if (args.length === 0 && !stdin.isTTY) {
    const provider = kubernetesProvider({
      env,
      version: manifest.version,
      defaultImage: DEFAULT_IMAGE,
      warn: console.error,
    });
    await serveProvider(provider, stdin, stdout, Number(env.BUZZ_KUBERNETES_DEADLINE_SECONDS) * 1000 || undefined);
    process.exit(0);
  }
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const command = positionals.join(" ");
  if (values.version) console.log(manifest.version);
  else if (values.help || !command) console.log(HELP);
  else if (command === "install") {
    try {
      console.log(`Installed ${installExecutable(resolve(values.into ?? join(homedir(), ".local/bin")), __filename)}`);
      console.log(`In Buzz Desktop, choose the backend ${DESKTOP_ID}: "kubernetes" there is Desktop's own.`);
    } catch (error) {
      // The rest of a checkout's build goes on without it.
      if (!values["or-say-why"]) throw error;
      console.error(`No self-contained buzz-backend-kubernetes was built. ${(error as Error).message}`);
    }
  } else if (command === "prune") {
    const { namespace, context, "keep-seconds": keep } = values;
    if (keep !== undefined && !/^\d+$/.test(keep)) throw new Error("--keep-seconds takes a whole number.");
    const removed = await pruneNamespace(
      { env, namespace, context, keepSeconds: keep ? Number(keep) : undefined },
      AbortSignal.timeout(600_000),
    );
    console.log(removed.map((name) => `Removed ${name}`).join("\n") || "Nothing to remove.");
  } else throw new Error(`"${command}" is no command. See --help.`);
}

main(process.argv.slice(2)).catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
