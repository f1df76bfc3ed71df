import { createHmac } from "node:crypto";
import { once } from "node:events";
import { request } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { startWebhookServer } from "../src/index.ts";

test("only a signed delivery wakes the poll, one that is too large is refused unread, and a burst is coalesced", async () => {
  let wakes = 0;
  const { port, close } = await startWebhookServer({
    host: "127.0.0.1",
    port: 0,
    secret: "dummy",
    wake: () => wakes++,
  });
  onTestFinished(close);
  const signed = (secret) => ({
    "x-hub-signature-256": `sha256=${createHmac("sha256", secret).update("{}").digest("hex")}`,
  });
  const deliver = async (headers, method = "POST") =>
    (
      await once(
        request({ host: "127.0.0.1", port, method, headers })
          .on("error", () => {})
          .end(method === "POST" ? "{}" : ""),
        "response",
      )
    )[0].statusCode;
  const refused = [
    deliver({}),
    deliver(signed("wrong")),
    deliver({ ...signed("dummy"), "content-length": 26 * 2 ** 20 }),
    deliver({}, "GET"),
  ];
  expect([await Promise.all(refused), wakes]).toEqual([[401, 401, 413, 405], 0]);
  expect(new Set(await Promise.all(Array.from({ length: 50 }, () => deliver(signed("dummy")))))).toEqual(
    new Set([202]),
  );
  await expect.poll(() => wakes).toBeGreaterThan(1);
  expect(wakes).toBeLessThan(25);
});

test("S-61 a delivery names its repository, as JSON or as a form, and one repository's burst holds up no other", async () => {
  const woken = [];
  const { port, close } = await startWebhookServer({
    host: "127.0.0.1",
    port: 0,
    secret: "dummy",
    wake: (one) => woken.push(one),
  });
  onTestFinished(close);
  const payload = (id) => JSON.stringify({ repository: { id, full_name: `acme/r${id}`, private: true } });
  for (const [event, body] of [
    ["issue_comment", payload(1)],
    ["check_run", String(new URLSearchParams({ payload: payload(2) }))],
    ["push", "not JSON"],
  ]) {
    const signature = `sha256=${createHmac("sha256", "dummy").update(body).digest("hex")}`;
    const headers = { "x-github-event": event, "x-hub-signature-256": signature };
    await fetch(`http://127.0.0.1:${port}`, { method: "POST", body, headers });
  }
  expect(woken).toEqual([
    { repository: { id: 1, full_name: "acme/r1" }, about: "comment" },
    { repository: { id: 2, full_name: "acme/r2" }, about: "other" },
    { about: "other" },
  ]);
});
