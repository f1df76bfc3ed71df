import { lookup } from "node:dns/promises";
import { Agent } from "node:http";
import { isIP, type LookupFunction, type Socket } from "node:net";
import { networkInterfaces } from "node:os";
import { type PrepareRequestFunctionResult, RequestError, Server } from "proxy-chain";
import { type Resolver, route } from "./route.ts";
import type { NetworkRules, Refusal } from "./rules.ts";

const systemResolver: Resolver = {
  lookup: (host) =>
    lookup(host, { all: true }).then(
      (found) => found.map(({ address }) => address),
      () => [],
    ),
  ownAddresses: () => Object.values(networkInterfaces()).flatMap((list = []) => list.map(({ address }) => address)),
};

/** proxy-chain knows this error by its class's name, which a bundler changes. */
function reply(message: string, status: number): Error {
  return Object.assign(new RequestError(message, status), { name: "RequestError" });
}

function fixedLookup(addresses: string[]): LookupFunction {
  const found = addresses.map((address) => ({ address, family: isIP(address) }));
  return (_, { all }, callback) =>
    process.nextTick(() => (all ? callback(null, found) : callback(null, found[0]?.address ?? "", found[0]?.family)));
}

/** An HTTP proxy that keeps to the rules. It listens nowhere: the function that it returns takes each connection. */
export function createProxy(
  rules: NetworkRules,
  onRefused: (refusal: Refusal) => void,
  resolver = systemResolver,
): (socket: Socket) => void {
  // Not the process's shared pool, which may hold connections that other rules allowed.
  const httpAgent = new Agent({ keepAlive: true, timeout: 5000 });
  const { server } = new Server({
    async prepareRequestFunction(target) {
      const way = await route(rules, target, resolver);
      if (way.kind === "upstream") return { upstreamProxyUrl: way.proxy };
      if (way.kind === "refused") {
        onRefused(way.refusal);
        throw reply(`The sandbox does not allow connections to ${way.refusal.host}.\n`, 403);
      }
      if (way.addresses.length === 0) throw reply(`${target.hostname} was not found in DNS.\n`, 502);
      return { httpAgent, dnsLookup: fixedLookup(way.addresses) } as PrepareRequestFunctionResult;
    },
  });
  return (socket) => void server.emit("connection", socket);
}
