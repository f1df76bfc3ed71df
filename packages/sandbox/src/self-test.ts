/** Shows that the sandbox holds on this machine, on files and servers that it makes for the purpose. */
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer, type Server } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { SetupError } from "@superagent/engine";
import { runSandboxed, SANDBOX_FIX, type SandboxRules } from "./sandbox.ts";

const MUST_WORK = ["read an allowed file", "write in its workspace", "reach a forwarded port", "reach its proxy"];
const MUST_FAIL = [
  "read a file that is not allowed",
  "write outside its workspace",
  "connect to this machine",
  "connect to this machine through its proxy",
];

/** Prints the name of each attempt that worked. They are in the order of the two lists above. */
const PROBE = `
const { readFileSync, writeFileSync } = require("fs");
const { names, forwarded, closed } = JSON.parse(process.argv[1]);
const ask = (port, request = "") => new Promise((resolve, reject) => {
  const socket = require("net").connect(port, "127.0.0.1").on("data", (reply) => resolve(String(reply)));
  socket.on("error", reject).on("close", reject).write(request);
});
const viaProxy = ask(new URL(process.env.HTTPS_PROXY).port, "CONNECT 127.0.0.1:" + closed + " HTTP/1.1\\r\\nHost: test\\r\\n\\r\\n");
const attempts = [
  () => readFileSync("../allowed/file"),
  () => writeFileSync("file", ""),
  () => ask(forwarded),
  () => viaProxy,
  () => readFileSync("../secret"),
  () => writeFileSync("../allowed/written", ""),
  () => ask(closed),
  () => viaProxy.then((reply) => reply.includes(" 403 ") && Promise.reject()),
];
Promise.allSettled(attempts.map(async (attempt) => attempt())).then((results) =>
  process.stdout.write(names.filter((_, index) => results[index].status === "fulfilled").join("\\n"), () => process.exit()));
`;

async function greeter(): Promise<Server> {
  const server = createServer((socket) =>
    socket
      .on("error", () => {})
      .resume()
      .end("hello"),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

/** Rejects with a `SetupError` if something works inside that must not, or the other way round. */
export async function checkSandbox(rules: SandboxRules, PATH: string): Promise<void> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "superagent-")));
  const servers = await Promise.all([greeter(), greeter()]);
  try {
    const [forwarded = 0, closed] = servers.map((server) => (server.address() as AddressInfo).port);
    const allowed = join(folder, "allowed");
    const cwd = join(folder, "workspace");
    for (const path of [allowed, cwd]) mkdirSync(path);
    for (const name of ["allowed/file", "secret"]) writeFileSync(join(folder, name), "");
    const given = JSON.stringify({ names: [...MUST_WORK, ...MUST_FAIL], forwarded, closed });
    // The operator may have allowed the whole temporary folder, in which case only a rule to hide can be tried.
    const hide = [
      ...rules.files.hide,
      ...([...rules.files.read, ...rules.files.write].some((path) => folder.startsWith(path)) ? [folder] : []),
    ];
    const { child, exited } = await runSandboxed(
      { command: process.execPath, args: ["-e", PROBE, given], env: { PATH }, cwd },
      {
        files: { read: [...rules.files.read, allowed], write: [...rules.files.write, cwd], hide },
        // Even an open network must refuse this machine's own addresses.
        network: { open: true, hosts: [], ports: [forwarded], upstream: {} },
        limits: rules.limits,
      },
      { stdio: ["ignore", "pipe", "pipe"], signal: AbortSignal.timeout(60_000) },
    );
    const worked = (await text(child.stdout as Readable)).split("\n");
    const { code, reason } = await exited;
    if (code !== 0) throw new SetupError(`The sandbox does not work here: it ${reason}`, SANDBOX_FIX);
    const wrong = [
      ...MUST_FAIL.filter((name) => worked.includes(name)).map((name) => `could ${name}`),
      ...MUST_WORK.filter((name) => !worked.includes(name)).map((name) => `could not ${name}`),
    ];
    if (wrong.length > 0)
      throw new SetupError(`The sandbox does not hold here: a command in it ${wrong.join(", ")}.`, SANDBOX_FIX);
  } finally {
    for (const server of servers) server.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
