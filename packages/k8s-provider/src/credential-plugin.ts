/** Runs a kubeconfig's `exec` plugin as kubectl does (K-2). The client's own runner passes no `KUBERNETES_EXEC_INFO`. */
import { execFile } from "node:child_process";
import { delimiter, join, resolve } from "node:path";
import { redact } from "@superagent/provider-protocol";
import * as z from "zod";

const optional = z.string().nullish();
const execSchema = z.object({
  apiVersion: optional,
  command: z.string(),
  args: z.array(z.string()).nullish(),
  env: z.array(z.object({ name: z.string(), value: z.string() })).nullish(),
  installHint: optional,
  provideClusterInfo: z.boolean().nullish(),
});
const credentialSchema = z.object({
  status: z.object({ token: optional, clientCertificateData: optional, clientKeyData: optional }),
});
export type Credential = z.infer<typeof credentialSchema>["status"];

/** A JWT, a key, or anything else that is long and has no spaces or slashes. */
const TOKEN_LIKE = /[\w+=.~-]{40,}/g;

interface PluginCall {
  /** The user's `exec` entry, and the directory of the kubeconfig that holds it. */
  entry: unknown;
  directory: string;
  clusterInfo(): object;
  env: Record<string, string | undefined>;
  timeoutMs: number;
}

export function runPlugin({ entry, directory, clusterInfo, env, timeoutMs }: PluginCall): Promise<Credential> {
  const { data: exec } = execSchema.safeParse(entry);
  if (!exec) throw new Error("The kubeconfig's exec entry is malformed. Check it with `kubectl config view`.");
  const command = exec.command.includes("/") ? resolve(directory, exec.command) : exec.command;
  // A desktop app's PATH lacks the places where plugins are installed.
  const usual = ["/opt/homebrew/bin", "/usr/local/bin", env.HOME && join(env.HOME, ".local/bin")];
  const PATH = [...usual, ...(env.PATH ?? "").split(delimiter)].filter(Boolean).join(delimiter);
  const info = {
    apiVersion: exec.apiVersion,
    kind: "ExecCredential",
    spec: { interactive: false, ...(exec.provideClusterInfo && { cluster: clusterInfo() }) },
  };
  const own = Object.fromEntries(exec.env?.map(({ name, value }) => [name, value]) ?? []);
  const options = {
    env: { ...env, PATH, ...own, KUBERNETES_EXEC_INFO: JSON.stringify(info) },
    timeout: timeoutMs,
    killSignal: "SIGKILL",
  } as const;

  return new Promise((done, fail) => {
    execFile(command, exec.args ?? [], options, (error, stdout, stderr) => {
      const failed = (why: string, remedy: string): void => {
        // Its stderr says why, such as an expired login. What it printed as a credential, or was given, is masked.
        const secrets = [
          ...(stdout.match(/[^\s"]{8,}/g) ?? []),
          ...Object.values(own).filter(({ length }) => length >= 16),
        ];
        const said = redact(stderr, secrets).replace(TOKEN_LIKE, "[REDACTED]").trim().slice(-1000);
        fail(new Error(`The kubeconfig's credential plugin ${command} ${why}${said ? `: ${said}` : "."} ${remedy}`));
      };
      if (error?.code === "ENOENT")
        return failed("is not installed", exec.installHint ?? "Install it, or give its full path in the kubeconfig.");
      if (error)
        return failed(
          error.killed ? `gave no answer in ${timeoutMs / 1000} s` : `failed (${error.code})`,
          "Run `kubectl version` in a terminal, and sign in if it asks.",
        );
      try {
        done(credentialSchema.parse(JSON.parse(stdout)).status);
      } catch {
        failed("printed no credential", "Run it in a terminal to see why.");
      }
    }).stdin?.end();
  });
}
