/**
 * The parts of reading a kubeconfig in which the client library differs from kubectl (K-1): merging several files, relative
 * paths, impersonation, proxies and plugins. No message quotes a file, as the library's would, since it may hold a token.
 */
import { existsSync, readFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { proxyFor, THIS_MACHINE } from "@superagent/provider-protocol";
import { load } from "js-yaml";
import * as z from "zod";
import { ClientConfig } from "./client-config.ts";
import { runPlugin } from "./credential-plugin.ts";

type Env = Record<string, string | undefined>;

const ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount";
const optional = z.string().nullish();
const fields = z.record(z.string(), z.unknown()).nullish();
const entries = z.array(z.object({ name: z.string(), cluster: fields, user: fields, context: fields })).nullish();
const fileSchema = z
  .object({ "current-context": optional, clusters: entries, users: entries, contexts: entries })
  .nullish();
const strings = z.array(z.string()).catch([]);
const extensionsSchema = z.array(z.object({ name: z.string(), extension: z.unknown() })).catch([]);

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
      namespace: readFileSync(`${ACCOUNT}/namespace`, "utf8"),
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

const text = ({ values }: Entry, key: string) => (values[key] ? String(values[key]) : undefined);

/** A field that names a file, unless its content is given too. */
const file = (entry: Entry, key: string) =>
  entry.values[key] && !entry.values[`${key}-data`] ? resolve(entry.directory, String(entry.values[key])) : undefined;

/** What kubectl tells a plugin that has `provideClusterInfo`. */
function clusterInfo(cluster: Entry): object {
  const { "certificate-authority": _, extensions, ...values } = cluster.values;
  const caFile = file(cluster, "certificate-authority");
  return {
    ...values,
    ...(caFile && { "certificate-authority-data": readFileSync(caFile, "base64") }),
    config: extensionsSchema.parse(extensions).find(({ name }) => name === "client.authentication.k8s.io/exec")
      ?.extension,
  };
}

/** The client itself knows only `as`. */
function impersonationHeaders({ values }: Entry): Record<string, string[]> {
  const extra = Object.entries(values["as-user-extra"] ?? {});
  const headers: [string, string[]][] = [
    ["Impersonate-Group", strings.parse(values["as-groups"])],
    ["Impersonate-Uid", strings.parse([values["as-uid"]])],
    ...extra.map(([key, all]): [string, string[]] => [
      `Impersonate-Extra-${encodeURIComponent(key)}`,
      strings.parse(all),
    ]),
  ];
  return Object.fromEntries(headers.filter(([, all]) => all.length > 0));
}

interface Access {
  config: ClientConfig;
  /** The context's own namespace. */
  namespace?: string;
}

export async function loadAccess(env: Env, context: string | undefined, pluginTimeoutMs = 60_000): Promise<Access> {
  const { cluster, user, namespace } = select(env, context);
  const server = text(cluster, "server")
    ?.replace(/^(?!\w+:\/\/)/, "https://")
    .replace(/\/+$/, "");
  if (!server) throw new Error("The kubeconfig's cluster has no server. Add its address.");
  const plugin = { entry: user.values.exec, directory: user.directory, env, timeoutMs: pluginTimeoutMs };
  const given = plugin.entry ? await runPlugin({ ...plugin, clusterInfo: () => clusterInfo(cluster) }) : {};
  const base64 = (pem: string | null | undefined) => (pem ? Buffer.from(pem).toString("base64") : undefined);
  try {
    const tokenFile = file(user, "tokenFile");
    const config = new ClientConfig(impersonationHeaders(user));
    config.loadFromClusterAndUser(
      {
        name: "cluster",
        server,
        caData: text(cluster, "certificate-authority-data"),
        caFile: file(cluster, "certificate-authority"),
        skipTLSVerify: cluster.values["insecure-skip-tls-verify"] === true || server.startsWith("http:"),
        tlsServerName: text(cluster, "tls-server-name"),
        proxyUrl: text(cluster, "proxy-url") ?? proxyFor(server, env, THIS_MACHINE),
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
    // This reads the certificates' files, so that a missing one is reported here.
    await config.applyToHTTPSOptions({});
    return { config, namespace };
  } catch (error) {
    const { code, path } = error as { code?: string; path?: string };
    throw new Error(
      `The kubeconfig's credentials cannot be used${path ? ` (${path}: ${code})` : ""}. Check them with \`kubectl version\`.`,
    );
  }
}
