import { once } from "node:events";
import { generateSecretKey } from "nostr-tools/pure";
import { expect, onTestFinished, test } from "vitest";
import { WebSocketServer } from "ws";
import { connectToRelay } from "../src/nostr/connection.ts";
import { sign } from "../src/nostr/events.ts";

test.each([
  ["a notice", () => ["NOTICE", "rate-limited: quota exceeded; retry in 1s"]],
  ["a refusal", ({ id }) => ["OK", id, false, "rate-limited: quota exceeded; retry in 1s"]],
])("R-2 on %s of its rate, a connection says so, waits, and sends what was dropped again", async (_, refusal) => {
  const [taken, warnings] = [[], []];
  let windowEnd = 0;
  const relay = new WebSocketServer({ host: "127.0.0.1", port: 0 }).on("connection", (socket) =>
    socket.on("message", (data) => {
      const [, event] = JSON.parse(data);
      if (taken.length === 5) windowEnd ||= performance.now() + 900;
      const isRefused = performance.now() < windowEnd;
      if (!isRefused) taken.push(Number(event.content));
      socket.send(JSON.stringify(isRefused ? refusal(event) : ["OK", event.id, true, ""]));
    }),
  );
  await once(relay, "listening");
  const key = generateSecretKey();
  const connection = connectToRelay({
    url: `ws://127.0.0.1:${relay.address().port}`,
    key,
    paces: [],
    logger: { warn: (event, fields) => warnings.push([event, fields.eventsPerMinute]) },
    ready() {
      for (let number = 0; number < 10; number++) void connection.publish(() => sign(key, 24_200, String(number)));
    },
  });
  onTestFinished(() => connection.close().then(() => relay.close()));
  await expect.poll(() => taken).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
  expect(warnings).toEqual([["relay.slowed", 55]]);
});
