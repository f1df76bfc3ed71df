/** Decides whether, and by which way, a connection may go. It connects to nothing. */
import ipaddr from "ipaddr.js";
import { type NetworkRules, type Refusal, withPort } from "./rules.ts";

export interface Resolver {
  /** Empty if the name is unknown. */
  lookup(host: string): Promise<string[]>;
  /** This machine's addresses. Even a public one leads to its own services. */
  ownAddresses(): string[];
}

export type Route =
  | { kind: "refused"; refusal: Refusal }
  | { kind: "upstream"; proxy: string }
  /** The connection must go to one of these, since a second look-up could give others. Empty for an unknown name. */
  | { kind: "direct"; addresses: string[] };

/** Cloud metadata services that are not on a link-local address: AWS's on IPv6, Alibaba's and Azure's. */
const METADATA = ["fd00:ec2::254", "100.100.100.200", "168.63.129.16"];

function parse(address: string): ipaddr.IPv4 | ipaddr.IPv6 {
  const parsed = ipaddr.process(address);
  // NAT64 carries an IPv4 address in the last four bytes.
  return parsed.range() === "rfc6052" ? ipaddr.fromByteArray(parsed.toByteArray().slice(-4)) : parsed;
}

/** `local` is this machine or its link, where a cloud's credentials are served. */
function scope(address: string, own: string[]): "public" | "private" | "local" {
  const parsed = parse(address);
  const range = parsed.range();
  if (["loopback", "linkLocal", "unspecified"].includes(range) || METADATA.includes(parsed.toString())) return "local";
  return range === "unicast" && !own.some((one) => parse(one).toString() === parsed.toString()) ? "public" : "private";
}

function asHost(address: string): string {
  return address.includes(":") ? `[${address}]` : address;
}

/** `NO_PROXY`, as curl reads it: `*`, names with their subdomains, addresses and ranges. */
export function skipsProxy(noProxy: string, host: string, port: number): boolean {
  return noProxy
    .toLowerCase()
    .split(/[,\s]+/)
    .filter(Boolean)
    .some((entry) => {
      if (ipaddr.isValidCIDR(entry)) {
        const range = ipaddr.parseCIDR(entry);
        return ipaddr.isValid(host) && parse(host).kind() === range[0].kind() && parse(host).match(range);
      }
      const suffix = entry.replace(/^\*?\.?/, ".");
      return entry === "*" || `.${host}`.endsWith(suffix) || `.${host}:${port}`.endsWith(suffix);
    });
}

export async function route(
  rules: NetworkRules,
  target: { hostname: string; port: number; isHttp: boolean },
  resolver: Resolver,
): Promise<Route> {
  const { port } = target;
  // A URL spells `0x7f.1` and `LOCALHOST` in the one usual way.
  const host = new URL(`http://${target.hostname}`).hostname.replace(/\.$/, "");
  const entry = withPort(host, port);
  const refused = (allow: string): Route => ({ kind: "refused", refusal: { host: entry, allow } });
  const isNamed = rules.hosts.includes(entry);
  const isMatched = rules.hosts.some((pattern) => pattern.startsWith("*.") && entry.endsWith(pattern.slice(1)));
  // Before DNS, since a look-up alone can carry data out in the name.
  if (!isNamed && !isMatched && !rules.open) return refused(entry);

  const bare = host.replace(/^\[|\]$/g, "");
  const addresses = ipaddr.isValid(bare) ? [bare] : await resolver.lookup(host);
  const own = resolver.ownAddresses();
  const addressEntry = (address: string) => withPort(asHost(address), port);
  const allowed = addresses.filter((address) => {
    const where = scope(address, own);
    return where === "public" || (where === "private" && isNamed) || rules.hosts.includes(addressEntry(address));
  });
  const [first] = addresses;
  if (first && allowed.length === 0) return refused(scope(first, own) === "local" ? addressEntry(first) : entry);

  const { http, https, noProxy = "" } = rules.upstream;
  const proxy = target.isHttp || port === 80 ? http : https;
  const isLocal = allowed.some((address) => scope(address, own) === "local");
  if (!proxy || isLocal || skipsProxy(noProxy, bare, port)) return { kind: "direct", addresses: allowed };
  // The operator's proxy looks the name up again, and may pick any of its addresses.
  return allowed.length < addresses.length ? refused(entry) : { kind: "upstream", proxy };
}
