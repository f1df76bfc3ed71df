import { existsSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { messageOf, SetupError } from "@superagent/engine";
import * as z from "zod";
import type { Env, Tabs } from "./tabs.ts";

const TAG_PREFIX = "superagent:";
const replySchema = z.object({
  result: z.unknown().optional(),
  error: z.object({ code: z.string(), message: z.string() }).optional(),
});
const workspaceSchema = z.object({ workspace_id: z.string(), label: z.string() });
const panesSchema = z.object({
  panes: z.array(z.object({ pane_id: z.string(), tab_id: z.string(), label: z.string().nullish() })),
});

export interface HerdrOptions {
  /** The program, for `attach`. */
  program: string;
  session: string;
  workspace: string;
}

/**
 * The named session's socket if that session exists, and otherwise the surrounding pane's or the default session's.
 * herdr sets `HERDR_SOCKET_PATH` in every pane, so only outside one is that variable the operator's choice, which wins.
 */
function locate(env: Env, session: string): { socket: string; args: string[] } {
  const config = join(env.XDG_CONFIG_HOME ?? join(env.HOME ?? "", ".config"), "herdr");
  const named = join(config, "sessions", session, "herdr.sock");
  const isOverridden = env.HERDR_SOCKET_PATH && !env.HERDR_ENV;
  if (!isOverridden && existsSync(named)) return { socket: named, args: ["--session", session] };
  return { socket: env.HERDR_SOCKET_PATH || join(config, "herdr.sock"), args: [] };
}

/** Tabs in a herdr workspace, through its socket. */
export function herdr(env: Env, { program, session, workspace }: HerdrOptions): Tabs {
  let opening: Promise<unknown> = Promise.resolve();

  /** herdr takes one request for each connection. */
  function call(method: string, params: object, ignoredCode?: string): Promise<unknown> {
    const path = locate(env, session).socket;
    return new Promise<string>((resolve, reject) => {
      const socket = connect(path).setTimeout(10_000, () => socket.destroy(new Error("no answer")));
      const fail = (error: unknown) =>
        reject(
          new SetupError(
            `herdr does not answer at ${path} (${messageOf(error)}).`,
            `Start it (${program} --session ${session}), or set WORKERS to tmux or headless.`,
          ),
        );
      socket.on("error", fail).on("close", () => fail("it hung up"));
      socket.write(`${JSON.stringify({ id: "superagent", method, params })}\n`);
      createInterface({ input: socket })
        .on("error", fail)
        .once("line", (line) => {
          resolve(line);
          socket.destroy();
        });
    }).then((line) => {
      const { result, error } = replySchema.parse(JSON.parse(line));
      if (error && error.code !== ignoredCode)
        throw new Error(`herdr refused ${method}: ${error.message} (${error.code})`);
      return result;
    });
  }

  async function workspaceId(cwd: string): Promise<string> {
    const { workspaces } = z.object({ workspaces: z.array(workspaceSchema) }).parse(await call("workspace.list", {}));
    const found = workspaces.find(({ label }) => label === workspace);
    if (found) return found.workspace_id;
    // Its first tab, a shell, stays: closing the last tab would close the workspace.
    return z
      .object({ workspace: workspaceSchema })
      .parse(await call("workspace.create", { label: workspace, cwd, focus: false })).workspace.workspace_id;
  }

  return {
    name: "herdr",
    async open({ label, tag, argv, cwd }) {
      // One at a time, so that two launches do not each create the workspace.
      const id = opening.then(() => workspaceId(cwd));
      opening = id.catch(() => {});
      const root = { type: "pane", label: TAG_PREFIX + tag, cwd, command: argv };
      await call("layout.apply", { workspace_id: await id, tab_label: label, focus: false, root });
    },
    async list() {
      // Every workspace, since people move panes.
      const { panes } = panesSchema.parse(await call("pane.list", {}));
      return panes.flatMap(({ pane_id, label }) =>
        label?.startsWith(TAG_PREFIX) ? { id: pane_id, tag: label.slice(TAG_PREFIX.length) } : [],
      );
    },
    close: async (id) => void (await call("pane.close", { pane_id: id }, "pane_not_found")),
    async focus(id) {
      const tab = panesSchema.parse(await call("pane.list", {})).panes.find(({ pane_id }) => pane_id === id);
      await call("tab.focus", { tab_id: tab?.tab_id });
      const { socket, args } = locate(env, session);
      const isInThatSession = env.HERDR_ENV && env.HERDR_SOCKET_PATH === socket;
      return isInThatSession ? null : [program, ...args];
    },
  };
}
