/** Reads kubeconfig files as kubectl does, which the client library does not (K-1, K-2). No message quotes their content. */
import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import type { RequestOptions } from "node:https";
import { delimiter, dirname, join, resolve } from "node:path";
import { KubeConfig } from "@kubernetes/client-node/dist/config.js";
import { load } from "js-yaml";
import * as z from "zod";

export type Env = Record<string, string | undefined>;

const ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount";
const optional = z.string().nullish();
const execSchema = z.object({
  apiVersion: optional,
  command: z.string(),
  args: z.array(z.string()).nullish(),
  env: z.array(z.object({ name: z.string(), value: z.string() })).nullish(),
  installHint: optional,
  provideClusterInfo: z.boolean().nullish(),
});
const fields = z.record(z.string(), z.unknown()).nullish();
const entries = z.array(z.object({ name: z.string(), cluster: fields, user: fields, context: fields })).nullish();
const fileSchema = z
  .object({ "current-context": optional, clusters: entries, users: entries, contexts: entries })
  .nullish();
const credentialSchema = z.object({
  status: z.object({ token: optional, clientCertificateData: optional, clientKeyData: optional }),
});

interface Entry {
  values: Record<string, unknown>;
  /** Relative paths are read from the directory of the file that the entry is in. */
  directory: string;
}

function readFile(path: string): { path: string; content: z.infer<typeof fileSchema> } {
  try {
    return { path, content: fileSchema.parse(load(readFileSync(path, "utf8"), { json: true })) };
  } catch (error) {
    const { code, mark } = error as { code?: string; mark?: { line: number } };
    throw new Error(
      `The kubeconfig ${path} cannot be read (${code ?? (mark ? `bad YAML near line ${mark.line + 1}` : "it has the wrong shape")}). Check it with \`kubectl config view\`.`,
    );
  }
}

/** Of several files, the first to give a name or a current context wins. */
function select(env: Env, wanted: string | undefined): { cluster: Entry; user: Entry; namespace?: string } {
  const paths = env.KUBECONFIG
    ? env.KUBECONFIG.split(delimiter).filter(Boolean)
    : [join(env.HOME ?? "/", ".kube/config")];
  const files = paths.filter((path) => existsSync(path)).map(readFile);
  if (files.length === 0 && env.KUBERNETES_SERVICE_HOST && !wanted && existsSync(`${ACCOUNT}/token`)) {
    const host = env.KUBERNETES_SERVICE_HOST.replace(/^.*:.*$/, "[$&]");
    const cluster = { server: `https://${host}:${env.KUBERNETES_SERVICE_PORT}`, "certificate-authority": "ca.crt" };
    return {
      cluster: { values: cluster, directory: ACCOUNT },
      user: { values: { tokenFile: "token" }, directory: ACCOUNT },
    };
  }
  if (files.length === 0)
    throw new Error(`There is no kubeconfig at ${paths.join(" or ")}. Put one there, or set KUBECONFIG.`);

  const find = (kind: "cluster" | "user" | "context", name: unknown): Entry => {
    for (const { path, content } of files) {
      const entry = content?.[`${kind}s`]?.find((one) => one.name === name);
      if (entry) return { values: entry[kind] ?? {}, directory: dirname(resolve(path)) };
    }
    throw new Error(
      `The kubeconfig has no ${kind} "${name}". See \`kubectl config get-contexts\`, and correct it or provider_config.context.`,
    );
  };
  const name = wanted ?? files.map(({ content }) => content?.["current-context"]).find(Boolean);
  if (!name)
    throw new Error(
      "The kubeconfig has no current context. Run `kubectl config use-context`, or set provider_config.context.",
    );
  const { cluster, user, namespace } = find("context", name).values;
  return {
    cluster: find("cluster", cluster),
    user: user ? find("user", user) : { values: {}, directory: "/" },
    namespace: namespace ? String(namespace) : undefined,
  };
}

function runPlugin(
  { values, directory }: Entry,
  cluster: Entry,
  env: Env,
  timeoutMs: number,
): Promise<z.infer<typeof credentialSchema>["status"]> {
  const { data: exec } = execSchema.safeParse(values.exec);
  if (!exec) throw new Error("The kubeconfig's exec entry is malformed. Check it with `kubectl config view`.");
  const command = exec.command.includes("/") ? resolve(directory, exec.command) : exec.command;
  // A desktop app's PATH lacks the places where plugins are installed.
  const PATH = [
    "/opt/homebrew/bin",
    "/usr/local/bin",
    env.HOME && join(env.HOME, ".local/bin"),
    ...(env.PATH ?? "").split(delimiter),
  ]
    .filter(Boolean)
    .join(delimiter);
  const info = {
    apiVersion: exec.apiVersion,
    kind: "ExecCredential",
    spec: { interactive: false, ...(exec.provideClusterInfo && { cluster: cluster.values }) },
  };
  const all = {
    ...env,
    PATH,
    ...Object.fromEntries(exec.env?.map(({ name, value }) => [name, value]) ?? []),
    KUBERNETES_EXEC_INFO: JSON.stringify(info),
  };
  return new Promise((done, fail) => {
    const failed = (why: string) => fail(new Error(`The kubeconfig's credential plugin ${command} ${why}`));
    execFile(command, exec.args ?? [], { env: all, timeout: timeoutMs, killSignal: "SIGKILL" }, (error, stdout) => {
      if (error?.code === "ENOENT")
        return failed(
          `is not installed. ${exec.installHint ?? "Install it, or give its full path in the kubeconfig."}`,
        );
      if (error)
        return failed(
          `${error.killed ? `gave no answer in ${timeoutMs / 1000} s` : `failed (${error.code})`}. Run \`kubectl version\` in a terminal, and sign in if it asks.`,
        );
      try {
        done(credentialSchema.parse(JSON.parse(stdout)).status);
      } catch {
        failed("printed no credential. Run it in a terminal to see why.");
      }
    }).stdin?.end();
  });
}

export interface Access {
  server: string;
  /** The context's own namespace. */
  namespace?: string;
  options: RequestOptions;
}

export async function loadAccess(env: Env, context: string | undefined, pluginTimeoutMs = 60_000): Promise<Access> {
  const { cluster, user, namespace } = select(env, context);
  const text = ({ values }: Entry, key: string) => (values[key] ? String(values[key]) : undefined);
  const file = (entry: Entry, key: string) =>
    entry.values[key] && !entry.values[`${key}-data`] ? resolve(entry.directory, String(entry.values[key])) : undefined;
  const server = text(cluster, "server")
    ?.replace(/^(?!\w+:\/\/)/, "https://")
    .replace(/\/+$/, "");
  if (!server) throw new Error("The kubeconfig's cluster has no server. Add its address.");
  const given = user.values.exec ? await runPlugin(user, cluster, env, pluginTimeoutMs) : {};
  const base64 = (pem: string | null | undefined) => (pem ? Buffer.from(pem).toString("base64") : undefined);
  try {
    const tokenFile = file(user, "tokenFile");
    const config = new KubeConfig();
    config.loadFromClusterAndUser(
      {
        name: "cluster",
        server,
        caData: text(cluster, "certificate-authority-data"),
        caFile: file(cluster, "certificate-authority"),
        skipTLSVerify: cluster.values["insecure-skip-tls-verify"] === true || server.startsWith("http:"),
        tlsServerName: text(cluster, "tls-server-name"),
        proxyUrl: text(cluster, "proxy-url"),
      },
      {
        name: "user",
        username: text(user, "username"),
        password: text(user, "password"),
        authProvider: user.values["auth-provider"],
        impersonateUser: text(user, "as"),
        token: given.token ?? (tokenFile ? readFileSync(tokenFile, "utf8").trim() : text(user, "token")),
        certData: base64(given.clientCertificateData) ?? text(user, "client-certificate-data"),
        certFile: file(user, "client-certificate"),
        keyData: base64(given.clientKeyData) ?? text(user, "client-key-data"),
        keyFile: file(user, "client-key"),
      },
    );
    const options: RequestOptions = {};
    await config.applyToHTTPSOptions(options);
    if (options.agent) Object.assign(options.agent, { keepAlive: true });
    return { server, namespace, options };
  } catch (error) {
    const { code, path } = error as { code?: string; path?: string };
    throw new Error(
      `The kubeconfig's credentials cannot be used${path ? ` (${path}: ${code})` : ""}. Check them with \`kubectl version\`.`,
    );
  }
}
