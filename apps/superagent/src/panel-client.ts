/** Commands act on a running router through its panel's API. */
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { readStatus } from "./router/health.ts";
import { statePaths } from "./state.ts";

export function panelAccess(): { url: string; key: string } {
  const state = statePaths(process.env);
  const { status, panelUrl } = readStatus(state);
  if (panelUrl) return { url: panelUrl, key: readFileSync(state.panelKey, "utf8").trim() };
  throw new Error(
    status === "down"
      ? "The router is not running. Start it with `superagent start`."
      : "The router is not at work yet. `superagent status` says why.",
  );
}

export async function postToRouter(path: string, body = {}): Promise<Record<string, unknown>> {
  const { url, key } = panelAccess();
  const headers = { "x-superagent-request": "1", authorization: `Bearer ${key}` };
  const [response] = await once(
    request(`${url}/api/${path}`, { method: "POST", headers, agent: false }).end(JSON.stringify(body)),
    "response",
  );
  const reply = (await json(response)) as Record<string, unknown>;
  if (reply.error) throw new Error(String(reply.error));
  return reply;
}
