import { chmodSync, copyFileSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { invoke, type Outcome } from "@superagent/provider-protocol";
import { must } from "./results.ts";

export interface Answer extends Outcome {
  reply: { ok?: unknown; error?: unknown; agent_id?: unknown } & Record<string, unknown>;
}

export interface Asking {
  /** The only API server that its kubeconfig names. */
  server: string;
  secrets?: string[];
  timeoutMs?: number;
  signal?: AbortSignal;
}

/** The executable under test, run as a host runs it: from a copy, alone, in an empty home. */
export class ProviderUnderTest {
  private readonly staged: string;

  constructor(
    executable: string,
    private readonly directory: string,
    private readonly env: Record<string, string>,
  ) {
    this.staged = join(mkdtempSync(join(directory, "buzz-provider-")), "provider");
    copyFileSync(executable, this.staged);
    chmodSync(this.staged, 0o500);
  }

  /** Every call is also a check that nothing secret is printed (P-6). */
  async ask(request: object | string, { server, secrets = [], timeoutMs = 620_000, signal }: Asking): Promise<Answer> {
    const home = mkdtempSync(join(this.directory, "home-"));
    const kubeconfig = {
      apiVersion: "v1",
      kind: "Config",
      "current-context": "conformance",
      users: [{ name: "user", user: {} }],
      clusters: [{ name: "cluster", cluster: { server, "insecure-skip-tls-verify": true } }],
      contexts: [{ name: "conformance", context: { cluster: "cluster", user: "user" } }],
    };
    writeFileSync(join(home, "kubeconfig"), JSON.stringify(kubeconfig));
    const env = {
      PATH: "/usr/bin:/bin:/usr/sbin:/sbin",
      ...this.env,
      HOME: home,
      KUBECONFIG: join(home, "kubeconfig"),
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
    try {
      return { ...outcome, reply: Object(JSON.parse(outcome.stdout)) };
    } catch {
      return { ...outcome, reply: {} };
    }
  }
}

export function describeAnswer({ code, timedOut, stdout, stderr }: Answer): string {
  return timedOut
    ? "no answer in time"
    : `exit code ${code}, ${(stdout.trim() || stderr.trim() || "no output").slice(0, 300)}`;
}

export function isRefusal({ code, reply }: Answer): boolean {
  return code === 0 && reply.ok === false && typeof reply.error === "string" && reply.error !== "";
}
