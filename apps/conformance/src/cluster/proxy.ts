import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import type { V1DeleteOptions, V1Pod } from "@kubernetes/client-node";
import type { Admin } from "./admin.ts";

export interface Call {
  /** Such as `POST pods`. */
  what: string;
  name: string | undefined;
  query: URLSearchParams;
  /** As the provider sent it. */
  body: V1Pod & V1DeleteOptions;
  status?: number;
}

/** Stands between a provider and the API server, to see its calls and to force races and faults. */
export class ApiProxy {
  readonly calls: Call[] = [];
  /** Alters a Pod on its way in, as an admission webhook would. */
  admit: (pod: V1Pod) => void = () => {};
  /** Shifts what replies say of time, in seconds. A null `date` removes the header. */
  clock: { date: number | null; created: number } = { date: 0, created: 0 };
  private readonly hooks: { what: string; act(call: Call): unknown }[] = [];
  /** It lends out the runner's credentials, so other users of this machine must not find it. */
  private readonly prefix = `/${crypto.randomUUID()}`;
  private readonly server: Server = createServer(
    (request, response) => void this.forward(request, response).catch(() => response.destroy()),
  );

  constructor(
    private readonly admin: Admin,
    private readonly namespace: string,
  ) {}

  async listen(): Promise<string> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}${this.prefix}`;
  }

  close(): void {
    this.server.close().closeAllConnections();
  }

  /** Holds the next such call until `act` is done. If that gives `"refuse"`, the call gets a 403 instead. */
  before(what: string, act: (call: Call) => unknown): void {
    this.hooks.push({ what, act });
  }

  /** The calls that change something, from the one with this index on. */
  writes(from = 0): Call[] {
    return this.calls.slice(from).filter(({ what }) => !what.startsWith("GET"));
  }

  private async forward(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = "GET", url = "", headers } = request;
    const { pathname, searchParams } = new URL(url.slice(this.prefix.length), "http://proxy");
    const [, namespace, kind = "namespaces", name] =
      /^\/api\/v1\/namespaces(?:\/([^/]+)(?:\/([^/]+)(?:\/([^/]+))?)?)?$/.exec(pathname) ?? [];
    const sent = await text(request);
    const call: Call = { what: `${method} ${kind}`, name, query: searchParams, body: sent ? JSON.parse(sent) : {} };
    const isDiscovery = method === "GET" && /^\/(version|api|apis|api\/v1)\/?$/.test(pathname);
    const isOurs =
      url.startsWith(this.prefix) &&
      (isDiscovery || (namespace ?? (call.what === "POST namespaces" && call.body.metadata?.name)) === this.namespace);
    const hook = this.hooks.findIndex(({ what }) => what === call.what);
    this.calls.push(call);
    if (!isOurs || (hook >= 0 && (await this.hooks.splice(hook, 1)[0]?.act(call)) === "refuse")) {
      const status = {
        kind: "Status",
        apiVersion: "v1",
        status: "Failure",
        code: 403,
        reason: "Forbidden",
        message: "refused by the conformance runner",
      };
      response.writeHead(403, { "content-type": "application/json" }).end(JSON.stringify(status));
      return;
    }

    const body = structuredClone(call.body);
    if (call.what === "POST pods") this.admit(body);
    const accept =
      (headers.accept ?? "")
        .split(",")
        .filter((type) => !type.includes("protobuf"))
        .join() || "application/json";
    const reply = await this.admin.open(method, `${pathname}?${searchParams}`, sent && JSON.stringify(body), {
      accept,
      "content-type": headers["content-type"] ?? "application/json",
    });
    call.status = reply.statusCode;
    const shifted = (time: string | undefined, seconds: number) => new Date(Date.parse(time ?? "") + seconds * 1000);
    const { date, created } = this.clock;
    response.sendDate = false;
    response.writeHead(reply.statusCode ?? 502, {
      "content-type": reply.headers["content-type"],
      ...(date !== null && { date: shifted(reply.headers.date, date).toUTCString() }),
    });
    if (searchParams.has("watch")) {
      response.flushHeaders();
      await pipeline(reply, response);
    } else
      response.end(
        (await text(reply)).replace(/(?<="creationTimestamp":")[^"]+/g, (time) =>
          shifted(time, created).toISOString().replace(".000", ""),
        ),
      );
  }
}
