import { BlockList, isIP } from "node:net";

/** One entry of `NO_PROXY`: `*`, an address, a CIDR range, or a domain with its subdomains; each with or without a port. */
function isExempt(host: string, port: string, entry: string): boolean {
  const [network = "", bits] = entry.split("/");
  const family = isIP(host);
  if (bits !== undefined) {
    if (!family || family !== isIP(network) || !(Number(bits) <= (family === 4 ? 32 : 128))) return false;
    const range = new BlockList();
    range.addSubnet(network, Number(bits), family === 4 ? "ipv4" : "ipv6");
    return range.check(host, family === 4 ? "ipv4" : "ipv6");
  }
  const name = entry.replace(new RegExp(`:${port}$`), "").replace(/^\*(?=\.)|[[\]]/g, "");
  return name === "*" || name === host || host.endsWith(name.startsWith(".") ? name : `.${name}`);
}

/** As entries of `NO_PROXY`. */
export const THIS_MACHINE = ["localhost", "127.0.0.0/8", "::1"];

/** The proxy that the environment names for a server, as curl and kubectl read it. `alsoDirect` adds to `NO_PROXY`. */
export function proxyFor(
  server: string,
  env: Record<string, string | undefined>,
  alsoDirect: string[],
): string | undefined {
  const { protocol, hostname, port } = new URL(server);
  const isSecure = protocol === "https:";
  const read = (name: string) => env[name] || env[name.toLowerCase()];
  const proxy = read(isSecure ? "HTTPS_PROXY" : "HTTP_PROXY");
  const exemptions = [
    ...alsoDirect,
    ...(read("NO_PROXY")
      ?.toLowerCase()
      .match(/[^\s,]+/g) ?? []),
  ];
  const host = hostname.replace(/[[\]]/g, "");
  if (exemptions.some((entry) => isExempt(host, port || (isSecure ? "443" : "80"), entry))) return undefined;
  return proxy?.replace(/^(?!\w+:\/\/)/, "http://") || undefined;
}
