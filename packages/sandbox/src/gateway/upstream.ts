/** The gateway's connections to the providers. */
import * as http from "node:http";
import * as https from "node:https";
import { rootCertificates } from "node:tls";
import { skipsProxy } from "../network/route.ts";
import { LOOPBACK_NAMES, type NetworkRules } from "../network/rules.ts";

/** Longer than any provider lets a model think without sending anything. */
const SILENCE_LIMIT_MS = 20 * 60_000;
const HOP_HEADERS =
  /^(host|connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|expect|content-length|(set-)?cookie)$/;

export interface UpstreamOptions {
  /** The operator's own proxy. */
  proxy?: NetworkRules["upstream"];
  /** Further certificate authorities, as PEM. */
  authorities?: string[];
}

interface Upstream {
  post(url: URL, headers: http.OutgoingHttpHeaders, body: Buffer, signal: AbortSignal): Promise<http.IncomingMessage>;
  close(): void;
}

/** Leaves out the headers that belong to one connection. */
export function withoutHopHeaders(headers: http.IncomingHttpHeaders): http.IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_HEADERS.test(name)));
}

function proxyFor(url: URL, { noProxy = "", ...proxies }: NetworkRules["upstream"]): string | undefined {
  const isSecure = url.protocol === "https:";
  const port = Number(url.port || (isSecure ? 443 : 80));
  if (LOOPBACK_NAMES.includes(url.hostname) || skipsProxy(noProxy, url.hostname, port)) return undefined;
  return isSecure ? proxies.https : proxies.http;
}

export function createUpstream({ proxy: proxies = {}, authorities = [] }: UpstreamOptions): Upstream {
  const ca = authorities.length > 0 ? [...rootCertificates, ...authorities] : undefined;
  const agents = new Map<string, http.Agent>();

  async function agentFor(url: URL): Promise<http.Agent> {
    const proxy = proxyFor(url, proxies);
    const Proxied = proxy && (await import("https-proxy-agent")).HttpsProxyAgent;
    // An idle connection is dropped before the provider would drop it under a new call.
    const options = { keepAlive: true, timeout: 4000, ca };
    const Direct = url.protocol === "https:" ? https.Agent : http.Agent;
    const agent = agents.get(url.origin) ?? (Proxied ? new Proxied(proxy, options) : new Direct(options));
    agents.set(url.origin, agent);
    return agent;
  }

  return {
    async post(url, headers, body, signal) {
      const options = { method: "POST", headers, signal, ca, agent: await agentFor(url), timeout: SILENCE_LIMIT_MS };
      return new Promise((resolve, reject) => {
        const request = (url.protocol === "https:" ? https : http).request(url, options, resolve);
        request.on("timeout", () => request.destroy(new Error("it sent nothing for 20 minutes")));
        request.on("error", reject).end(body);
      });
    },
    close() {
      for (const agent of agents.values()) agent.destroy();
    },
  };
}
