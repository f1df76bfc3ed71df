/** What the model gateway adds to a call. It runs in a process of its own, as it does in a worker. */
import { execFileSync, fork } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import { startGateway } from "../packages/sandbox/src/index.ts";
import { interleave, RUNS, residentMemory } from "./measuring.ts";

const FILE = fileURLToPath(import.meta.url);
const ROOT = join(FILE, "../..");
const SOURCES = execFileSync("git", ["ls-files", "packages/*.ts"], { cwd: ROOT, encoding: "utf8" }).trim().split("\n");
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

/** An agent that has read this project's files, in pieces of mixed sizes, and perhaps a screenshot. */
function conversation(textBytes, imageBytes = 0) {
  const url = `data:image/png;base64,${randomBytes(imageBytes * 0.75).toString("base64")}`;
  const messages = imageBytes ? [{ role: "user", content: [{ type: "image_url", image_url: { url } }] }] : [];
  for (let turn = 0, size = 0; size < textBytes; turn++) {
    const path = SOURCES[turn % SOURCES.length];
    const id = `call_${turn}`;
    const read = { id, type: "function", function: { name: "read", arguments: JSON.stringify({ path }) } };
    const content = readFileSync(join(ROOT, path), "utf8").slice(0, [200, 2000, 20_000][turn % 3]);
    const pair = [
      { role: "assistant", content: "Next — I’ll read it.", tool_calls: [read] },
      { role: "tool", tool_call_id: id, content },
    ];
    messages.push(...pair);
    size += JSON.stringify(pair).length;
  }
  return Buffer.from(JSON.stringify({ model: "gpt-5", messages }));
}

export async function gateway() {
  const provider = createServer(async (incoming, response) => {
    await once(incoming.resume(), "end");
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
    for (const [text, image = 0] of [[40], [400], [1000], [4000], [400, 1000], [400, 3600]]) {
      const body = conversation(text * 1000, image * 1000);
      const { ours, baseline } = await interleave(
        () => call(url, body),
        () => call(direct, body),
        10 * RUNS,
      );
      console.log(
        `first byte, ${text} kB of text and ${image} kB of image: ${(ours - baseline).toFixed(1)} ms more than the ${baseline.toFixed(1)} ms without (goal: under 5)`,
      );
    }
  } finally {
    child.disconnect();
    provider.close().closeAllConnections();
  }
}
