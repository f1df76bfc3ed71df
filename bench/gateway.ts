/** What the model gateway adds to a call. It runs in a process of its own, as it does in a worker. */
import { fork } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { startGateway } from "../packages/sandbox/src/index.ts";
import { interleave, RUNS, residentMemory } from "./measuring.ts";

const FILE = fileURLToPath(import.meta.url);
const EVENT = `data: ${JSON.stringify({ choices: [{ delta: { content: "word ".repeat(40) } }] })}\n\n`;
const LAST_EVENT = 'data: {"usage":{"prompt_tokens":1000,"completion_tokens":100}}\n\n';
const CHUNK = EVENT.repeat(200);

if (process.argv[1] === FILE) {
  const served = await startGateway({ allowRemoteTools: false, onCall() {} });
  process.send(served.add({ url: process.argv[2] }).url);
  process.on("disconnect", () => process.exit());
}

/** Gives the time to the reply's first byte, and then reads the rest. */
async function call(url, body, replyBytes = 0) {
  const began = performance.now();
  const [reply] = await once(
    request(`${url}/chat/completions?bytes=${replyBytes}`, { method: "POST" }).end(body),
    "response",
  );
  await once(reply, "readable");
  const ms = performance.now() - began;
  await once(reply.resume(), "end");
  return ms;
}

function conversation(bytes) {
  const message = { role: "user", content: "const line = 'of code';\n".repeat(80) };
  return Buffer.from(JSON.stringify({ model: "gpt-5", messages: Array(Math.ceil(bytes / 2000)).fill(message) }));
}

export async function gateway() {
  const provider = createServer(async (incoming, response) => {
    await buffer(incoming);
    const chunks = Math.ceil(Number(incoming.url.split("=")[1]) / CHUNK.length);
    response.writeHead(200, { "content-type": "text/event-stream" });
    Readable.from([EVENT, ...Array(chunks).fill(CHUNK), LAST_EVENT]).pipe(response);
  });
  await once(provider.listen(0, "127.0.0.1"), "listening");
  const direct = `http://127.0.0.1:${provider.address().port}`;
  const child = fork(FILE, [direct]);
  const [url] = await once(child, "message");
  try {
    // The first call loads the price list.
    for (const _ of [1, 2]) await call(url, conversation(1));
    for (const megabytes of [5, 50, 500]) {
      let peak = residentMemory(child.pid);
      const before = peak;
      const watch = setInterval(() => (peak = Math.max(peak, residentMemory(child.pid))), 100);
      await call(url, conversation(1), megabytes * 1e6);
      clearInterval(watch);
      console.log(
        `memory, ${megabytes} MB reply: ${before.toFixed(0)} MiB before, ${Math.max(peak, residentMemory(child.pid)).toFixed(0)} MiB at most`,
      );
    }
    for (const kilobytes of [40, 400, 4000]) {
      const body = conversation(kilobytes * 1000);
      const { ours, baseline } = await interleave(
        () => call(url, body),
        () => call(direct, body),
        10 * RUNS,
      );
      console.log(
        `first byte, ${kilobytes} kB request: ${(ours - baseline).toFixed(1)} ms more than the ${baseline.toFixed(1)} ms without (goal at 400 kB: under 5)`,
      );
    }
  } finally {
    child.disconnect();
    provider.close().closeAllConnections();
  }
}
