/** Points programs at the proxy. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { PROXY_VARIABLE } from "./rules.ts";

/**
 * Loaded into every Node program. Since 22.21, `NODE_USE_ENV_PROXY` is enough, but it prints a warning that would break
 * tests that read stderr. Before that, `fetch` has no setting for a proxy, so it is given a dispatcher that tunnels.
 */
const NODE_PRELOAD = `
if (process.allowedNodeEnvironmentFlags.has("--use-env-proxy")) {
  const { emit } = process;
  process.emit = function (name, warning) {
    return name === "warning" && warning.code === "UNDICI-EHPA" ? false : emit.apply(this, arguments);
  };
  // This fetch skips the proxy for ::1 only if NO_PROXY has it in brackets, which Python's httpx cannot parse.
  const { fetch } = globalThis;
  if (fetch) globalThis.fetch = (input, init) => {
    if (!/^https?:..\\[::1?\\]/.test(input?.url ?? input)) return fetch(input, init);
    const agent = globalThis[Symbol.for("undici.globalDispatcher.1")] ?? {};
    const direct = Object.getOwnPropertySymbols(agent).find(({ description }) => description === "no proxy agent");
    return fetch(input, { dispatcher: direct && agent[direct], ...init });
  };
} else if (globalThis.fetch && process.env.HTTPS_PROXY) {
  const { fetch } = globalThis;
  const proxy = process.env.HTTPS_PROXY;
  let dispatcher;
  const connect = ({ protocol, hostname, port }, done) =>
    require("http")
      .request(proxy, { method: "CONNECT", path: hostname + ":" + (port || (protocol === "https:" ? 443 : 80)) })
      .on("error", done)
      .on("connect", ({ statusCode }, socket) => {
        if (statusCode !== 200) return socket.destroy(), done(new Error("The proxy answered " + statusCode));
        const servername = require("net").isIP(hostname) ? undefined : hostname;
        done(null, protocol === "https:" ? require("tls").connect({ socket, host: hostname, servername }) : socket);
      })
      .end();
  globalThis.fetch = async (input, init) => {
    const { hostname } = new URL(input instanceof Request ? input.url : input);
    const Agent = globalThis[Symbol.for("undici.globalDispatcher.1")].constructor;
    // A program that set a dispatcher of its own, a mock for instance, keeps it.
    if (Agent.name !== "Agent" || /^((.+\\.)?localhost|127\\.0\\.0\\.1|0\\.0\\.0\\.0|\\[::1?\\])$/.test(hostname)) return fetch(input, init);
    dispatcher = dispatcher || new Agent({ connect });
    return fetch(input, { dispatcher, ...init });
  };
}
`;

/** `env` with the proxy at `port` in place of any other. `folder` takes a file that the command must be able to read. */
export function proxyEnvironment(env: Record<string, string>, port: number, folder: string): Record<string, string> {
  const preload = join(folder, "proxy.cjs");
  writeFileSync(preload, NODE_PRELOAD);
  const url = `http://127.0.0.1:${port}`;
  // Servers that a test starts, and forwarded ports, are on the sandbox's own loopback.
  const direct = "localhost,.localhost,127.0.0.1,0.0.0.0,::1";
  const java = [
    ...["http", "https"].map((scheme) => `-D${scheme}.proxyHost=127.0.0.1 -D${scheme}.proxyPort=${port}`),
    // Java would connect to ::ffff:127.0.0.1, which Seatbelt does not count as localhost.
    ...(process.platform === "darwin" ? ["-Djava.net.preferIPv4Stack=true"] : []),
    // Maven 3.9 ignores those unless it is told.
    "-Daether.connector.http.useSystemProperties=true",
  ];
  return {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => !PROXY_VARIABLE.test(name))),
    HTTP_PROXY: url,
    http_proxy: url,
    HTTPS_PROXY: url,
    https_proxy: url,
    NO_PROXY: direct,
    no_proxy: direct,
    YARN_HTTP_PROXY: url,
    YARN_HTTPS_PROXY: url,
    NODE_USE_ENV_PROXY: "1",
    NODE_OPTIONS: `--require ${JSON.stringify(preload)} ${env.NODE_OPTIONS ?? ""}`.trim(),
    JAVA_TOOL_OPTIONS: `${env.JAVA_TOOL_OPTIONS ?? ""} ${java.join(" ")}`.trim(),
  };
}
