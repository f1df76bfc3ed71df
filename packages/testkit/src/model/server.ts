import { mkdirSync, writeFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { dirname, join } from "node:path";
import { json } from "node:stream/consumers";
import { serve } from "../loopback.ts";
import { type Body, type Dialect, dialects, type Said } from "./dialects.ts";
import { isJudging, type ModelReply, type ModelRequest, type Script } from "./script.ts";

export interface Model {
  url: string;
  /** The key that `configure` gives an agent. It opens nothing. */
  key: string;
  /** Every key that a call has come with. */
  keys: Set<string>;
  /** Can be replaced at any time. */
  script: Script;
  /** Those of judges and workers. An agent's side requests, for a title say, are answered and left out. */
  requests: (ModelRequest & { at: number })[];
  /** Points an agent's settings in this home directory at the model. Returns the variables that it also needs. */
  configure(agent: string, home: string): Record<string, string>;
  close(): Promise<void>;
}

const KEY = "dummy-model-key-0123456789";

function stream(
  dialect: Dialect,
  request: ModelRequest,
  reply: Exclude<ModelReply, { status: number }>,
  response: ServerResponse,
): void {
  let said: Said;
  if ("bash" in reply) said = dialect.shell(reply.bash, request.tools);
  else if ("report" in reply) said = dialect.call("ticket_report", reply.report);
  else if ("call" in reply) said = dialect.call(reply.call, reply.input, reply.server);
  else said = "tool" in reply ? { name: reply.tool, input: reply.input } : reply;
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const event of dialect.events(said, `call_${crypto.randomUUID().slice(0, 8)}`)) {
    response.write(`${"type" in event ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
  }
  response.end(dialect.path.test("/chat/completions") ? "data: [DONE]\n\n" : "");
}

/** A model that answers from a script, in the APIs of pi, Codex, Claude Code and Gemini CLI, and to the scripted agent. */
export async function startModel(script: Script, host = "127.0.0.1"): Promise<Model> {
  const { url, close } = await serve(host, async (incoming, response) => {
    const path = new URL(incoming.url ?? "", url).pathname;
    const dialect = dialects.find((one) => one.path.test(path));
    if (incoming.method !== "POST" || (!dialect && path !== "/scripted")) return void response.writeHead(404).end();
    const { authorization, "x-api-key": anthropic, "x-goog-api-key": google } = incoming.headers;
    for (const key of [authorization, anthropic, google]) if (key) model.keys.add(String(key).replace("Bearer ", ""));
    const body = await json(incoming);
    const request = dialect ? dialect.read(body as Body) : (body as ModelRequest);
    const isAside =
      !request.tools.some((name) => name.includes("ticket_report")) &&
      (!isJudging(request) || JSON.stringify(body).includes('"json_schema"'));
    if (!isAside) model.requests.push({ ...request, at: Date.now() });
    const reply = isAside ? { text: '{"title":"Ticket"}' } : await model.script(request);
    if (!dialect) response.end(JSON.stringify(reply));
    else if (!("status" in reply)) stream(dialect, request, reply, response);
    else
      response
        .writeHead(reply.status, { "content-type": "application/json" })
        .end(JSON.stringify({ error: { message: reply.error } }));
  });
  const model: Model = {
    url,
    key: KEY,
    keys: new Set(),
    script,
    requests: [],
    close,
    configure: (agent, home) => configure(agent, home, url),
  };
  return model;
}

function configure(agent: string, home: string, url: string): Record<string, string> {
  const write = (name: string, content: string): void => {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), content);
  };
  if (agent === "claude") return { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY };
  if (agent === "gemini") {
    write(".gemini/settings.json", JSON.stringify({ model: { name: "gemini-2.5-flash" } }));
    return { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY };
  }
  if (agent === "codex") {
    const provider = `name = "scripted"\nbase_url = "${url}/v1"\nwire_api = "responses"\nenv_key = "SCRIPTED_KEY"\nrequest_max_retries = 0\nstream_max_retries = 0`;
    write(
      ".codex/config.toml",
      `model = "scripted"\nmodel_provider = "scripted"\n[model_providers.scripted]\n${provider}\n`,
    );
    return { SCRIPTED_KEY: KEY };
  }
  if (agent === "pi") {
    const models = [{ id: "model", cost: { input: 3, output: 15, cacheRead: 0, cacheWrite: 0 } }];
    write(
      ".pi/agent/models.json",
      JSON.stringify({
        providers: { scripted: { baseUrl: `${url}/v1`, api: "openai-completions", apiKey: KEY, models } },
      }),
    );
    write(
      ".pi/agent/settings.json",
      JSON.stringify({ defaultProvider: "scripted", defaultModel: "model", retry: { enabled: false } }),
    );
  }
  return {};
}
