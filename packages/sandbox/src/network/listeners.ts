/**
 * How connections leave a sandbox that has no network. On Linux a short Node program inside it listens on the sandbox's
 * own loopback, sends the listening sockets out over Node's IPC channel, and exits before the command starts. This
 * process then accepts the connections, so no relay stays inside.
 */
import type { ChildProcess } from "node:child_process";
import { connect, type Server, type Socket } from "node:net";
import type { NetworkRules, Refusal } from "./rules.ts";

/** Above the range from which Linux picks ports by itself. */
export const PROXY_PORT = 61_080;
/** For each listener, so that a command cannot use up this process's file descriptors. */
const MOST_CONNECTIONS = 1000;

/**
 * It succeeds only once this process has answered, and fails when the channel closes. bubblewrap ties the sandbox to this
 * process only at the end of its set-up, so nothing else would end a sandbox whose starter was killed before then.
 */
const LISTEN = `
process.exitCode = 1;
process.on("message", () => process.exit(0));
for (const port of process.argv[1].split(",").map(Number)) {
  const server = require("net").createServer().unref().listen(port, () => process.send(port, server));
}
`;

/** Goes before a command inside the sandbox. `channel` is the IPC descriptor, which the command itself does not get. */
export function listenFirst(ports: number[], channel: number): string[] {
  const script = `/usr/bin/env -i NODE_CHANNEL_FD=${channel} "$1" -e "$2" "$3" </dev/null >/dev/null || exit
shift 3; unset NODE_CHANNEL_FD NODE_CHANNEL_SERIALIZATION_MODE; exec "$@" ${channel}>&-`;
  return ["/bin/sh", "-c", script, "sh", process.execPath, LISTEN, [PROXY_PORT, ...ports].join()];
}

function forward(inside: Socket, port: number): void {
  const outside = connect({ host: "localhost", port, allowHalfOpen: true, noDelay: true });
  inside.allowHalfOpen = true;
  inside.pipe(outside).pipe(inside);
  inside.on("close", () => outside.destroySoon());
  inside.on("error", () => outside.destroy());
  outside.on("error", () => inside.destroy());
}

/** Serves the proxy and the forwarded ports for one sandboxed command. */
export class Listeners {
  private readonly open = new Set<Server | Socket>();
  private proxy: Promise<(socket: Socket) => void> | undefined;

  constructor(
    private readonly rules: NetworkRules,
    private readonly onRefused: (refusal: Refusal) => void,
  ) {}

  /** Takes the servers that `listenFirst` sends. */
  receiveFrom(child: ChildProcess): void {
    const awaited = new Set<unknown>([PROXY_PORT, ...this.rules.ports]);
    child.on("message", (port, server) => {
      if (!awaited.delete(port)) return;
      if (port === PROXY_PORT) this.serveProxy(server as Server);
      else this.serve(server as Server, (socket) => forward(socket, port as number));
      // The callback keeps a sandbox that has ended meanwhile from raising an error here.
      if (awaited.size === 0) child.send("received", () => {});
    });
  }

  serveProxy(server: Server): void {
    this.serve(server, (socket) => {
      // The library is large, and many commands never connect.
      this.proxy ??= import("./proxy.ts").then(({ createProxy }) => createProxy(this.rules, this.onRefused));
      this.proxy.then(
        (accept) => accept(socket),
        () => socket.destroy(),
      );
    });
  }

  private serve(server: Server, accept: (socket: Socket) => void): void {
    this.open.add(server);
    server.maxConnections = MOST_CONNECTIONS;
    server.on("error", () => {});
    server.on("connection", (socket) => {
      this.open.add(socket);
      socket
        .setNoDelay()
        .on("error", () => {})
        .on("close", () => this.open.delete(socket));
      accept(socket);
    });
  }

  close(): void {
    for (const one of this.open) "destroy" in one ? one.destroy() : one.close();
  }
}
