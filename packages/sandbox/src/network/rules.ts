/** Which hosts a sandboxed command may reach (S-31). */
import * as z from "zod";

type Env = Record<string, string | undefined>;

export const networkRulesSchema = z.object({
  /** Any public address is allowed, on any port. */
  open: z.boolean(),
  /** `name`, `*.name` or an address: on ports 80 and 443, or on the one after a colon. */
  hosts: z.array(z.string()),
  /** Ports of this machine's loopback that appear on the sandbox's own. */
  ports: z.array(z.number().int()),
  /** The operator's own proxy. */
  upstream: z.object({ http: z.string().optional(), https: z.string().optional(), noProxy: z.string().optional() }),
});
export type NetworkRules = z.infer<typeof networkRulesSchema>;

export interface Refusal {
  /** With its port, unless that is 80 or 443. */
  host: string;
  /** The entry for `hosts` that would allow it. */
  allow: string;
}

export const PROXY_VARIABLE = /^(https?|no|all)_proxy$/i;
export const LOOPBACK_NAMES = ["localhost", "127.0.0.1", "[::1]"];
/** Nothing inside may listen on a lower one. */
const LOWEST_PORT = 1024;

export function withPort(host: string, port: number): string {
  return port === 80 || port === 443 ? host : `${host}:${port}`;
}

/** An entry for `hosts`, from a host or a URL as people write them. Null if it is neither. */
export function hostEntry(given: string): string | null {
  const address = given
    .replace(/^\./, "*.")
    .replace(/^(?![a-z][\w+]*:\/\/)/i, "http://")
    .replace(/^[\w+]+(?<!https):/i, "http:");
  if (!URL.canParse(address) || /^[\d.]+\/\d+$|^\d+$/.test(given)) return null;
  const { hostname, port } = new URL(address);
  const host = hostname.replace(/\.$/, "");
  return /^(\*\.)?[\w-]+(\.[\w-]+)*$|^\[.*\]$/.test(host) ? withPort(host, Number(port || 80)) : null;
}

/** The same rules with more hosts or URLs. One on this machine's loopback becomes a forwarded port. */
export function allowing(rules: NetworkRules, addresses: string[]): NetworkRules {
  const hosts = new Set(rules.hosts);
  const ports = new Set(rules.ports);
  for (const entry of addresses.flatMap((address) => hostEntry(address) ?? [])) {
    const [, host = "", port] = /^(.*):(\d+)$/.exec(entry) ?? [];
    if (LOOPBACK_NAMES.includes(host) && Number(port) >= LOWEST_PORT) ports.add(Number(port));
    else hosts.add(entry);
  }
  return { ...rules, hosts: [...hosts], ports: [...ports] };
}

/** Rules from hosts, URLs and the word `open`. They chain to the proxy that `env` names, if any. */
export function networkRules(addresses: string[], env: Env = {}): NetworkRules {
  const variable = (name: string) => env[name] || env[name.toUpperCase()] || undefined;
  const proxy = (name: string) => (variable(name) ?? variable("all_proxy"))?.replace(/^(?!\w+:\/\/)/, "http://");
  const upstream = { http: proxy("http_proxy"), https: proxy("https_proxy"), noProxy: variable("no_proxy") };
  return allowing(
    { open: addresses.includes("open"), hosts: [], ports: [], upstream },
    addresses.filter((address) => address !== "open"),
  );
}
