/** A company's proxy and its own certificate authority, for the router's requests, its git and its relay. */
import { join } from "node:path";
import { rootCertificates } from "node:tls";
import { SetupError } from "@superagent/engine";
import { proxyFor, THIS_MACHINE } from "@superagent/provider-protocol";
import { writePrivateFile } from "../private-file.ts";
import { type Configuration, readTextFile } from "../settings/load.ts";
import type { Env } from "../state.ts";

export function proxyTo(url: string, env: Env): string | undefined {
  // Plain HTTP to this machine is a stand-in or a tunnel, which no proxy could reach.
  const proxy = proxyFor(url, env, url.startsWith("http:") ? THIS_MACHINE : []);
  if (!proxy || (/^https?:/i.test(proxy) && URL.canParse(proxy))) return proxy;
  throw new SetupError(
    `The proxy for ${new URL(url).host} is not the address of an HTTP proxy.`,
    "Write HTTPS_PROXY as http://HOST:PORT or http://USER:PASSWORD@HOST:PORT, with a password's #, / and ? percent-encoded. Or list that host in NO_PROXY.",
  );
}

/** The usual authorities and the extra ones. Node itself reads the variable only as it starts, and so not from config.env. */
export function authorities({ NODE_EXTRA_CA_CERTS: file }: Env): string[] | undefined {
  if (!file) return undefined;
  const extra = readTextFile(file, "NODE_EXTRA_CA_CERTS");
  if (extra.includes("-----BEGIN CERTIFICATE-----")) return [...rootCertificates, extra];
  throw new SetupError(
    `${file}, which NODE_EXTRA_CA_CERTS names, holds no certificate in PEM form.`,
    "Convert it: openssl x509 -inform der -in FILE -out ca.pem",
  );
}

/** Undefined where Node's own `fetch` will do, which saves loading undici. */
export function fetchFor({ env }: Pick<Configuration, "env">, url: string): typeof fetch | undefined {
  const ca = authorities(env);
  if (!ca && !proxyTo(url, env) && !env.HTTPS_PROXY && !env.https_proxy) return undefined;
  const loading = import("./proxied-fetch.ts").then(({ createFetch }) =>
    createFetch((origin) => proxyTo(origin, env), ca),
  );
  return async (url, init) => (await loading)(url, init);
}

/** The environment in which git takes the same way to a forge. */
export function gitEnvFor({ env, state }: Configuration, url: string): Env {
  const site = new URL(url);
  const proxy = proxyTo(site.href, env);
  // curl reads HTTP_PROXY only in lower case.
  const gitEnv = { ...env, ...(proxy && { [`${site.protocol.slice(0, -1)}_proxy`]: proxy }) };
  const ca = authorities(env);
  if (!ca) return gitEnv;
  // git takes one file, in place of those that it trusts otherwise.
  const own = env.GIT_SSL_CAINFO || env.SSL_CERT_FILE;
  const bundle = join(state.directory, "git-ca.pem");
  writePrivateFile(bundle, [...ca, own ? readTextFile(own, "git's own file of certificates") : ""].join("\n"));
  return { ...gitEnv, GIT_SSL_CAINFO: bundle };
}
