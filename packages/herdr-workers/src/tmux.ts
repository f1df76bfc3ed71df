import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { SetupError } from "@superagent/engine";
import { type Env, type Tabs, withoutSecrets } from "./tabs.ts";

const NOT_FOUND = /no server running|error connecting|can't find|no current target|server exited/;

/** The server, the session or the pane does not exist. */
class NotFoundError extends Error {}

/** Windows in a tmux session. `TMUX` or `TMUX_TMPDIR` in `env` chooses the server. */
export function tmux(env: Env, sessionName: string): Tabs {
  // tmux turns these two characters of a session's name into underscores.
  const session = sessionName.replace(/[.:]/g, "_");

  async function run(...args: string[]): Promise<string> {
    // An argument that ends in a semicolon would end the command.
    const literal = args.map((arg) => arg.replace(/;$/, "\\;"));
    try {
      return (
        await promisify(execFile)("tmux", ["-u", ...literal], { env: withoutSecrets(env), cwd: "/", timeout: 10_000 })
      ).stdout;
    } catch (error) {
      const { code, stderr } = error as { code?: string; stderr?: string };
      if (code === "ENOENT") throw new SetupError("tmux is not installed.", "Install it, or set WORKERS=headless.");
      const message = `tmux ${args[0]} failed: ${stderr?.trim() || "no answer"}`;
      throw NOT_FOUND.test(stderr ?? "") ? new NotFoundError(message) : new Error(message);
    }
  }
  const ignoreNotFound = (error: Error): string => {
    if (error instanceof NotFoundError) return "";
    throw error;
  };

  return {
    name: "tmux",
    async open({ label, tag, argv }) {
      // In a name, `#(…)` would run as a command. The tag goes in the start command, since people rename windows.
      const window = ["-d", "-n", label.replaceAll("#", "##"), "--", "env", `SUPERAGENT_TAB=${tag}`, ...argv];
      const add = () => run("new-window", "-t", `=${session}:`, ...window);
      await add().catch(async (error: Error) => {
        ignoreNotFound(error);
        await run("new-session", "-s", session, "-x", "160", "-y", "48", ...window).catch(add);
      });
    },
    async list() {
      const panes = await run("list-panes", "-a", "-F", "#{pane_id} #{pane_start_command}").catch(ignoreNotFound);
      return [...panes.matchAll(/^(%\d+) env "?SUPERAGENT_TAB=([\w-]+)/gm)].map(([, id = "", tag = ""]) => ({
        id,
        tag,
      }));
    },
    close: async (id) => void (await run("kill-pane", "-t", id).catch(ignoreNotFound)),
    async focus(id) {
      await run("select-window", "-t", id);
      return ["tmux", env.TMUX ? "switch-client" : "attach-session", "-t", id];
    },
  };
}
