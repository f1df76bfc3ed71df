/** The commands that act on a running router, through its panel's API. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { readStatus } from "../router/health.ts";
import { replaceFile, statePaths } from "../state.ts";
import { print } from "../terminal.ts";
import { findTicket, openHistory } from "./lookup.ts";

function panelAccess(): { url: string; key: string } {
  const state = statePaths(process.env);
  const { status, panelUrl } = readStatus(state);
  if (panelUrl) return { url: panelUrl, key: readFileSync(state.panelKey, "utf8").trim() };
  throw new Error(
    status === "down"
      ? "The router is not running. Start it with `superagent start`."
      : "The router is not at work yet. `superagent status` says why.",
  );
}

async function post(path: string, body = {}): Promise<Record<string, unknown>> {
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

export async function setPaused(paused: boolean): Promise<void> {
  await post("executor/pause", { paused });
  print(
    paused ? "Paused. Requests are still judged and queued, and runs under way finish, but no run starts." : "Resumed.",
  );
}

export async function actOnTicket(action: "stop" | "retry", reference: string): Promise<void> {
  const { id, thread, ended, status } = findTicket(openHistory(statePaths(process.env)), reference);
  const name = `${thread.repoName}#${thread.number}`;
  if (ended) throw new Error(`The ticket for ${name} has ended (${ended}). Ask on GitHub to start a new one.`);
  const { stopped, retried } = await post(`tickets/${id}/${action}?from=cli`);
  if (!stopped && !retried) throw new Error(`The ticket for ${name} is not waiting; its status is ${status}.`);
  print(stopped ? `Stopped the ticket for ${name}.` : `The ticket for ${name} runs again.`);
}

export function panel(open: boolean): void {
  const { url, key } = panelAccess();
  const address = `${url}/#key=${key}`;
  print(address);
  if (!open || !process.stdout.isTTY) return;
  // Other users can read a program's arguments, so the browser gets the key from a private file.
  const file = `${statePaths(process.env).directory}/panel.html`;
  replaceFile(file, `<!doctype html><meta http-equiv="refresh" content="0;url=${address}">`);
  spawn(process.platform === "darwin" ? "open" : "xdg-open", [file], { detached: true, stdio: "ignore" })
    .on("error", () => {})
    .unref();
}
