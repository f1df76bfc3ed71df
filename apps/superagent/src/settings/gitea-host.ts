import { fetchFor } from "../router/network.ts";
import type { Env } from "../state.ts";
import { apiUrlFor } from "./github-host.ts";

const PROBE_MS = 5000;

/** The server and `owner/name` that an address would mean on Gitea, which can live under a path. Over SSH, HTTPS is assumed. */
export function splitAddress(address: string): { url: string; repo: string } | undefined {
  const server = apiUrlFor(address)?.match(/^(.*)\/api\/v3$/)?.[1];
  const path = address
    .replace(/^(\w+:\/\/[^/]+\/|[^@]+@[^:]+:\/?)/, "")
    .replace(/(?<=[^/]\/[^/]+)\/(issues|pulls|src|commits?)([/?#].*)?$/, "")
    .replace(/(\.git)?\/?$/, "");
  const [, folder = "", repo] = /^(?:(.+)\/)?([\w.-]+\/[\w.-]+)$/.exec(path) ?? [];
  return server && repo ? { url: folder ? `${server}/${folder}` : server, repo } : undefined;
}

/** Asks with no token. A server that shows nothing to strangers refuses in words of its own. */
export async function isGitea(url: string, env: Env): Promise<boolean> {
  const send = fetchFor({ env }, url) ?? fetch;
  const text = await send(`${url}/api/v1/version`, { signal: AbortSignal.timeout(PROBE_MS) }).then(
    (response) => response.text(),
    () => "",
  );
  return /^\{"version":"|Only signed in user is allowed/.test(text);
}
