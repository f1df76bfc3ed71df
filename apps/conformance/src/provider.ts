import { chmodSync, copyFileSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { invoke, type Outcome } from "@superagent/provider-protocol";
import { must } from "./results.ts";

export interface Answer extends Outcome {
  reply: { ok?: unknown; error?: unknown; agent_id?: unknown } & Record<string, unknown>;
}

export interface CallOptions {
  /** The only API server that its kubeconfig names. Without one, it may reach its real substrate. */
  server?: string;
  /** From `newHome`, for calls that must share one. */
  home?: string;
  secrets?: string[];
  timeoutMs?: number;
  signal?: AbortSignal;
}

export interface ProviderOptions {
  /** Its `HOME`, where it needs a login or settings of its own. Otherwise it gets empty ones. */
  home?: string;
  /** The agent's program in each deploy. */
  command?: string;
  /** Its kubeconfig in calls that name no server. */
  kubeconfig?: string;
}

/** The executable under test. Like a host, the runner copies it alone into a folder, and runs the copy. */
export class ProviderUnderTest {
  /** Whether any deploy has succeeded. */
  hasDeployed = false;
  readonly command: string;
  private readonly staged: string;

  constructor(
    executable: string,
    private readonly directory: string,
    private readonly env: Record<string, string>,
    private readonly options: ProviderOptions = {},
  ) {
    this.command = options.command ?? "true";
    this.staged = join(mkdtempSync(join(directory, "buzz-provider-")), "provider");
    copyFileSync(executable, this.staged);
    chmodSync(this.staged, 0o500);
  }

  newHome(): string {
    return mkdtempSync(join(this.directory, "home-"));
  }

  /** Every call is also a check that nothing secret is printed (P-6). */
  async ask(request: object | string, call: CallOptions): Promise<Answer> {
    const { server, home = this.newHome(), secrets = [], timeoutMs = 620_000, signal } = call;
    // The operator's own home is never written to: the kubeconfig and the working directory stay in ours.
    const kubeconfig = server ? writeKubeconfig(home, server) : this.options.kubeconfig;
    const env = {
      PATH: "/usr/bin:/bin:/usr/sbin:/sbin",
      ...this.env,
      HOME: this.options.home ?? home,
      ...(kubeconfig && { KUBECONFIG: kubeconfig }),
    };
    const outcome = await invoke(this.staged, typeof request === "string" ? request : `${JSON.stringify(request)}\n`, {
      env,
      cwd: home,
      timeoutMs,
      signal,
    });
    must(
      !secrets.some((secret) => (outcome.stdout + outcome.stderr).includes(secret)),
      "its output holds a secret (P-6)",
    );
    const answer = { ...outcome, reply: parseReply(outcome.stdout) };
    this.hasDeployed ||= isDeployed(answer);
    return answer;
  }
}

function writeKubeconfig(directory: string, server: string): string {
  const file = join(directory, "kubeconfig");
  const kubeconfig = {
    apiVersion: "v1",
    kind: "Config",
    "current-context": "conformance",
    users: [{ name: "user", user: {} }],
    clusters: [{ name: "cluster", cluster: { server, "insecure-skip-tls-verify": true } }],
    contexts: [{ name: "conformance", context: { cluster: "cluster", user: "user" } }],
  };
  writeFileSync(file, JSON.stringify(kubeconfig));
  return file;
}

function parseReply(stdout: string): Answer["reply"] {
  try {
    return Object(JSON.parse(stdout));
  } catch {
    return {};
  }
}

export function describeAnswer({ code, timedOut, stdout, stderr }: Answer): string {
  return timedOut
    ? "no answer in time"
    : `exit code ${code}, ${(stdout.trim() || stderr.trim() || "no output").slice(0, 300)}`;
}

/** Whatever its exit code, which P-1 checks. */
export function isRefusal({ reply }: Answer): boolean {
  return reply.ok === false && typeof reply.error === "string" && reply.error !== "";
}

export function isDeployed({ code, reply }: Answer): boolean {
  return code === 0 && reply.ok === true && typeof reply.agent_id === "string";
}
