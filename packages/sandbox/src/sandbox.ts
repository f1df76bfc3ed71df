import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SetupError } from "@superagent/engine";
import which from "which";
import { bubblewrapArguments } from "./bubblewrap.ts";
import { type FileAccess, fileRules, isInside, realPath } from "./files/rules.ts";
import { type Limits, limitPrefix } from "./limits.ts";
import { proxyEnvironment } from "./network/environment.ts";
import { Listeners, listenFirst, PROXY_PORT } from "./network/listeners.ts";
import type { NetworkRules, Refusal } from "./network/rules.ts";
import { type Command, launch, type RunningProcess, type Stdio } from "./process.ts";
import { seatbeltProfile } from "./seatbelt.ts";

const IS_MAC = process.platform === "darwin";

export const SANDBOX_FIX = IS_MAC
  ? "Check that /usr/bin/sandbox-exec works, or set SANDBOX=off to run agents with all your own access."
  : "Install bubblewrap (apt install bubblewrap). On Ubuntu 24.04 and later, also allow it: sudo apt install apparmor-profiles && sudo ln -s /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/ && sudo systemctl reload apparmor. Or set SANDBOX=off to run agents with all your own access.";

export interface SandboxRules {
  files: FileAccess;
  network: NetworkRules;
  limits?: Limits;
}

export interface RunOptions {
  /** From descriptor 0 on; at least three. */
  stdio: Stdio;
  /** Kills the command, and all that it started. */
  signal?: AbortSignal;
  /** Called before the command gets the proxy's 403. */
  onRefused?(refusal: Refusal): void;
}

function prefixed([command, ...args]: string[], plain: Command): Command {
  return command ? { ...plain, command, args: [...args, plain.command, ...plain.args] } : plain;
}

/**
 * The same command inside the sandbox, as something that anyone can spawn. It has no network, since nobody serves it a
 * proxy; or with `ports` as `all`, the machine's whole network. A list of loopback ports counts only on macOS.
 */
export function sandboxed(command: Command, files: FileAccess, ports: number[] | "all" = []): Command {
  const rules = fileRules(files);
  if (IS_MAC) return prefixed(["/usr/bin/sandbox-exec", "-p", seatbeltProfile(rules, ports)], command);
  // bubblewrap itself runs outside, so it must not come from a folder that the command can write.
  const bubblewrap = which
    .sync("bwrap", { path: command.env.PATH, nothrow: true, all: true })
    ?.find((program) => !files.write.some((folder) => isInside(program, folder)));
  if (!bubblewrap) throw new SetupError("The sandbox needs bubblewrap, which is not installed.", SANDBOX_FIX);
  return prefixed([bubblewrap, ...bubblewrapArguments(rules, realPath(command.cwd), ports === "all")], command);
}

/** Starts a command in the sandbox. This process serves its proxy and forwarded ports until it ends. */
export async function runSandboxed(
  command: Command,
  rules: SandboxRules,
  options: RunOptions,
): Promise<RunningProcess> {
  const { stdio, signal, onRefused = () => {} } = options;
  const { ports } = rules.network;
  const folder = mkdtempSync(join(tmpdir(), "superagent-"));
  const files = { ...rules.files, read: [...rules.files.read, folder] };
  let proxyEnv: Record<string, string> = {};
  function withProxy(port: number): Command {
    const env = proxyEnvironment(command.env, port, folder);
    proxyEnv = Object.fromEntries(Object.entries(env).filter(([name, value]) => command.env[name] !== value));
    return { ...command, env };
  }
  const listeners = new Listeners(rules.network, onRefused);
  const tidying = [() => listeners.close(), () => rmSync(folder, { recursive: true, force: true })];
  const tidy = () => tidying.forEach((step) => void step());

  async function startOnMac(): Promise<RunningProcess> {
    const server = createServer();
    listeners.serveProxy(server);
    await once(server.listen(0, "127.0.0.1"), "listening");
    const { port } = server.address() as AddressInfo;
    return launch(sandboxed(withProxy(port), files, [port, ...ports]), stdio, signal);
  }

  function startOnLinux(): RunningProcess {
    const inside = prefixed(listenFirst(ports, stdio.length), withProxy(PROXY_PORT));
    const { prefix, remove } = limitPrefix(rules.limits);
    tidying.push(remove);
    const running = launch(prefixed(prefix, sandboxed(inside, files)), [...stdio, "ipc"], signal);
    listeners.receiveFrom(running.child);
    return running;
  }

  try {
    const running = IS_MAC ? await startOnMac() : startOnLinux();
    void running.exited.then(tidy);
    return { ...running, proxyEnv };
  } catch (error) {
    tidy();
    throw error;
  }
}
