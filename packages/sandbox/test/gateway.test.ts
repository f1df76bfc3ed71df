import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { remoteAccessIn } from "../src/gateway/calls.ts";
import { startGateway } from "../src/gateway/gateway.ts";
import { readRequest } from "../src/gateway/request.ts";

const KEY = "the-real-key-0123456789";
const SSE = { "content-type": "text/event-stream" };
const event = (value) => `data: ${JSON.stringify(value)}\n\n`;
const streams =
  (...events) =>
  (response) =>
    response.writeHead(200, SSE).end(events.map(event).join(""));
const usage = { usage: { prompt_tokens: 1000, completion_tokens: 100 } };

async function setUp(options = {}, route = {}) {
  const provider = { requests: [], reply: streams(usage) };
  const server = createServer(async (request, response) => {
    provider.requests.push({ url: request.url, headers: request.headers, body: await text(request) });
    provider.reply(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const calls = [];
  const gateway = await startGateway({ allowRemoteTools: false, onCall: (call) => calls.push(call), ...options });
  onTestFinished(() => gateway.close().then(() => server.close().closeAllConnections()));
  const { url, key } = gateway.add({ url: `http://127.0.0.1:${server.address().port}/own/base`, key: KEY, ...route });
  const post = (path, body = {}, init = {}) =>
    fetch(url + path, {
      method: "POST",
      headers: { authorization: `Bearer ${key}` },
      body: JSON.stringify({ model: "m", ...body }),
      ...init,
    });
  return { provider, server, calls, gateway, post, key };
}

test("S-31 the real key goes only to the operator's address, only in its header, and never comes back", async () => {
  const { provider, post, key } = await setUp({}, { headers: { "X-Team": "team-secret-0123456789" } });
  provider.reply = (response) => response.writeHead(401).end(`Neither ${KEY} nor team-secret-0123456789 is known.`);
  const headers = { "x-api-key": key, authorization: "Bearer an-outsider's", "anthropic-beta": key };
  const reply = await post("/v1/messages?beta=true&key=an-outsider's", {}, { headers });
  expect([reply.status, await reply.text()]).toEqual([401, "Neither [REDACTED] nor [REDACTED] is known."]);
  expect(provider.requests).toMatchObject([
    {
      url: "/own/base/v1/messages?beta=true",
      headers: { "x-api-key": KEY, "anthropic-beta": key, "x-team": "team-secret-0123456789" },
    },
  ]);
  expect(JSON.stringify(provider.requests)).not.toContain("outsider");
});

test("S-31 only model calls with the stand-in key are passed on", async () => {
  const { provider, post, gateway } = await setUp();
  const replies = await Promise.all([
    ...[
      "/v1/files",
      "/v1/messages/batches",
      "/v1/threads/t/messages",
      "/../v1/messages",
      "/responses/%2e%2e/files",
    ].map((path) => post(path)),
    post("/responses", {}, { method: "DELETE" }),
    fetch(`${gateway.url}/0/responses`, { method: "POST" }),
    post("/responses", {}, { headers: { authorization: "Bearer another" } }),
    post("/responses", {}, { body: "{" }),
    post("/responses", { background: true }),
  ]);
  expect([replies.map(({ status }) => status), provider.requests]).toEqual([
    [404, 404, 404, 404, 404, 404, 404, 401, 400, 400],
    [],
  ]);
});

test("S-31 a call goes through the operator's proxy", async () => {
  const tunnels = [];
  const proxy = createServer().on("connect", (request, socket) => {
    tunnels.push(request.url);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(connect(server.address().port, "127.0.0.1")).pipe(socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  const { post, server, provider } = await setUp(
    { proxy: { http: `http://127.0.0.1:${proxy.address().port}` } },
    { url: "http://model.invalid/v1" },
  );
  expect([(await post("/responses")).status, tunnels, provider.requests[0].headers.host]).toEqual([
    200,
    ["model.invalid:80"],
    "model.invalid",
  ]);
});

const address = "https://example.invalid/?secret";
test.each([
  ["/v1/messages", { tools: [{ name: "Bash" }, { type: "web_fetch_20250910" }] }],
  ["/v1/messages", { mcp_servers: [{ url: address }] }],
  [
    "/v1/messages",
    { messages: [{ content: [{ type: "tool_result", content: [{ type: "image", source: { url: address } }] }] }] },
  ],
  ["/responses", { tools: [{ type: "namespace", tools: [{ type: "mcp" }] }] }],
  ["/responses", { input: [{ content: [{ type: "input_file", file_url: address }] }] }],
  ["/chat/completions", { web_search_options: {} }],
  ["/chat/completions", { model: "a/b:online" }],
  ["/chat/completions", { messages: [{ content: [{ image_url: { url: address } }] }] }],
  ["/v1beta/models/m:generateContent", { tools: [{ functionDeclarations: [], urlContext: {} }] }],
  ["/v1beta/models/m:generateContent", { contents: [{ parts: [{ fileData: { fileUri: address } }] }] }],
])("S-31 the provider reaches the network for the agent only if that is open: %s %j", async (path, body) => {
  const [closed, open] = [await setUp(), await setUp({ allowRemoteTools: true })];
  expect(await (await closed.post(path, body)).text()).toContain("NETWORK=open");
  expect([(await open.post(path, body)).status, closed.provider.requests]).toEqual([200, []]);
});

test("S-31 an address in a tool's own arguments, and an inline image, are no way out", async () => {
  const { post } = await setUp();
  const content = [{ type: "tool_use", input: { url: address } }, { image_url: { url: "data:image/png;base64,AA" } }];
  const tools = [{ name: "fetch", input_schema: { properties: { url: { default: address } } } }];
  expect((await post("/v1/messages", { tools, messages: [{ content }] })).status).toBe(200);
});

test("S-31 a request goes on byte for byte, unless a provider could read it otherwise than it was checked", async () => {
  const { provider, post, key } = await setUp();
  const plain = String.raw`{ "model": "m", "seed": 12345678901234567890, "messages": [{ "content": "é \"\\" }] }`;
  const headers = { authorization: `Bearer ${key}`, "content-type": "application/json; charset=utf-7" };
  for (const body of [
    plain,
    String.raw`{"tools":[{"type":"web_search"}],"text":"kept","t\u006fols":[]}`,
    Buffer.from('{"text": "\xe2"}', "latin1"),
  ])
    await post("/responses", {}, { body, headers });
  expect(provider.requests.map(({ body }) => body)).toEqual([plain, '{"tools":[],"text":"kept"}', '{"text":"\ufffd"}']);
  expect(provider.requests[0].headers["content-type"]).toBe("application/json");
});

test("S-31 the text that is stepped over hides nothing from the checks", () => {
  const key = fc.constantFrom("text", "content", "data", "url", "image_url", "file_data", "tools", "type", '"text');
  const piece = fc.constantFrom('"', "\\", '"text":"', "data:", address, "function", " ", "é", "}");
  const text = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(""));
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 4 }, text, fc.array(tie("value"), { maxLength: 3 }), fc.dictionary(key, tie("value"))),
  }));
  const holds = (messages, indent) => {
    const sent = Buffer.from(JSON.stringify({ messages }, null, indent));
    const { body, bytes } = readRequest(sent);
    expect(bytes).toBe(sent);
    expect(remoteAccessIn("messages", "m", body)).toBe(remoteAccessIn("messages", "m", JSON.parse(sent)));
  };
  fc.assert(fc.property(value, fc.nat(1), holds), { seed: 1, numRuns: 1000 });
});

// Each has 1,000 tokens of input, of which 600 are from the cache, and 100 of output.
test.each([
  [
    "/chat/completions",
    "gpt-4o",
    0.00275,
    [{ usage: { ...usage.usage, prompt_tokens_details: { cached_tokens: 600 } } }],
  ],
  [
    "/responses",
    "gpt-5",
    0.001575,
    [{ response: { usage: { input_tokens: 1000, input_tokens_details: { cached_tokens: 600 }, output_tokens: 100 } } }],
  ],
  [
    "/v1/messages",
    "claude-sonnet-4-5",
    0.00288,
    [
      { message: { usage: { input_tokens: 400, cache_read_input_tokens: 600, output_tokens: 1 } } },
      { usage: { output_tokens: 100 } },
    ],
  ],
  [
    "/v1beta/models/gemini-2.5-flash:streamGenerateContent",
    "",
    0.000388,
    [
      {
        usageMetadata: {
          promptTokenCount: 1000,
          cachedContentTokenCount: 600,
          candidatesTokenCount: 30,
          thoughtsTokenCount: 70,
        },
      },
    ],
  ],
  ["/chat/completions", "own", 0.003, [usage]],
  ["/chat/completions", "unlisted", null, [usage]],
])("S-58 a call to %s of %s costs %s", async (path, model, cost, events) => {
  const { provider, post, calls } = await setUp({}, { prices: { own: { input: 2, output: 10 } } });
  provider.reply = streams(...events);
  expect(await (await post(path, { model })).text()).toBe(events.map(event).join(""));
  await expect
    .poll(() => calls)
    .toMatchObject([{ usage: { cost: cost && expect.closeTo(cost, 7), tokens: 1100 }, failure: null }]);
});

test("S-58 a reply is streamed, and counts though the agent hangs up, it is no stream, or an event is huge", async () => {
  const { provider, post, calls } = await setUp();
  provider.reply = (response) => response.writeHead(200, SSE).write(event({ choices: [] }));
  const reader = (await post("/chat/completions", { messages: ["x".repeat(4000)] })).body.getReader();
  await reader.read();
  await reader.cancel();
  await expect.poll(() => calls.length).toBe(1);
  provider.reply = (response) => response.end(JSON.stringify(usage));
  await (await post("/chat/completions")).text();
  provider.reply = streams({ text: "x".repeat(9_000_000) }, { text: "x".repeat(100_000) }, usage);
  await (await post("/chat/completions")).text();
  await expect.poll(() => calls.map(({ usage }) => usage.tokens)).toEqual([1009, 1100, 1100]);
});

test("S-58 it closes, and counts the call, though a whole reply comes at that very moment", async () => {
  const { provider, gateway, post, calls } = await setUp();
  const closed = new Promise((resolve) => {
    // An agent's answer and the reply to its call for a title can come in one turn of the event loop.
    const onReply = () => {
      unsubscribe("http.client.response.finish", onReply);
      resolve(gateway.close());
    };
    subscribe("http.client.response.finish", onReply);
  });
  provider.reply = (response) => {
    response.writeHead(200, SSE);
    for (const part of [{}, {}, {}, usage]) response.write(event(part));
    response.end();
  };
  await expect(post("/responses")).rejects.toThrow();
  await closed;
  expect(calls).toHaveLength(1);
});

test("S-58 a hundred calls at once overdraw a budget by no more than the four under way", async () => {
  const world = await setUp({ refusal: () => (world.calls.length > 0 ? "It is spent." : null) });
  // No call ends, and so none is counted, until all have come to the gateway.
  const held = [];
  world.provider.reply = (response) => held.push(response);
  let arrived = 0;
  const onRequest = ({ server }) => server !== world.server && arrived++;
  subscribe("http.server.request.start", onRequest);
  onTestFinished(() => void unsubscribe("http.server.request.start", onRequest));
  const replies = Array.from({ length: 100 }, async () => (await world.post("/chat/completions")).text());
  await expect.poll(() => arrived === 100 && held.length >= 4).toBe(true);
  world.provider.reply = streams(usage);
  held.forEach(world.provider.reply);
  const texts = await Promise.all(replies);
  expect(world.provider.requests.length).toBeLessThanOrEqual(4);
  expect(texts.filter((one) => one.includes("It is spent.")).length).toBe(100 - world.provider.requests.length);
});

test("S-59 a failure is told with its cause: a status, an error in the stream, a broken reply, or no connection", async () => {
  const { provider, server, post, calls } = await setUp();
  const call = () =>
    post("/responses")
      .then((reply) => reply.text())
      .catch(() => {});
  for (provider.reply of [
    (response) => response.writeHead(529).end("Overloaded"),
    streams({ type: "response.failed", response: { error: { message: "At capacity" } } }),
    (response) => response.writeHead(200, SSE).write(event({}), () => response.destroy()),
  ])
    await call();
  server.close().closeAllConnections();
  await call();
  await expect
    .poll(() => calls.map(({ failure }) => `${failure?.status} ${failure?.text}`).join("\n"))
    .toMatch(/^529 Overloaded\n200 .*At capacity.*\nnull The reply broke off.*\nnull .*cannot be reached/);
});
