import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { createInterface } from "node:readline";

export interface Pane {
  pane_id: string;
  tab_id: string;
  workspace_id: string;
  label: string | null;
  tabLabel: string;
  /** Null once a shell has taken the program's place. */
  child: ChildProcess | null;
}

export interface HerdrStandIn {
  panes: Pane[];
  focused: string | null;
  exchanges: { request: unknown; reply: unknown }[];
  /** As after a live upgrade, a pane whose program ends becomes a shell. */
  keepsPanes: boolean;
  close(): void;
}

interface Params {
  label?: string;
  workspace_id?: string;
  tab_label?: string;
  tab_id?: string;
  pane_id?: string;
  root?: { label: string; cwd: string; command: string[] };
}

/** A stand-in for herdr's socket API. It runs panes' programs for real, on pipes instead of terminals. */
export async function startHerdr(socketPath: string, env: Record<string, string | undefined>): Promise<HerdrStandIn> {
  const workspaces: { workspace_id: string; label: string }[] = [];
  let made = 0;
  const idle = { focused: false, agent_status: "unknown" };
  const paneInfo = ({ pane_id, tab_id, workspace_id, label }: Pane) => ({
    ...idle,
    pane_id,
    tab_id,
    workspace_id,
    label,
    terminal_id: pane_id,
    revision: 0,
  });
  const tabInfo = ({ tab_id, workspace_id, tabLabel }: Pane) => ({
    ...idle,
    tab_id,
    workspace_id,
    label: tabLabel,
    number: 1,
    pane_count: 1,
  });
  const workspaceInfo = (workspace: object) => ({
    ...idle,
    ...workspace,
    number: 1,
    pane_count: 1,
    tab_count: 1,
    active_tab_id: "",
  });
  const remove = (pane: Pane) =>
    void Object.assign(standIn, { panes: standIn.panes.filter((other) => other !== pane) });

  function addPane(workspace_id: string, tabLabel: string, label: string | null, child: ChildProcess | null): Pane {
    const pane = {
      workspace_id,
      tabLabel,
      label,
      child,
      pane_id: `${workspace_id}:p${++made}`,
      tab_id: `${workspace_id}:t${made}`,
    };
    standIn.panes.push(pane);
    child?.on("exit", () => (standIn.keepsPanes ? Object.assign(pane, { child: null }) : remove(pane)));
    return pane;
  }

  const methods: Record<string, (params: Params) => object | string> = {
    "workspace.list": () => ({ type: "workspace_list", workspaces: workspaces.map(workspaceInfo) }),
    "workspace.create": ({ label = "" }) => {
      const workspace = { workspace_id: `w${workspaces.length + 1}`, label };
      workspaces.push(workspace);
      const shell = addPane(workspace.workspace_id, "1", null, null);
      return {
        type: "workspace_created",
        workspace: workspaceInfo(workspace),
        tab: tabInfo(shell),
        root_pane: paneInfo(shell),
      };
    },
    "layout.apply": ({ workspace_id = "", tab_label = "", root }) => {
      if (!root || !workspaces.some((workspace) => workspace.workspace_id === workspace_id))
        return "workspace_not_found";
      const [command = "", ...args] = root.command;
      const child = spawn(command, args, { cwd: root.cwd, env, stdio: ["pipe", "ignore", "ignore"], detached: true });
      const { tab_id, pane_id } = addPane(workspace_id, tab_label, root.label, child);
      return {
        type: "layout_apply",
        layout: { workspace_id, tab_id, zoomed: false, focused_pane_id: pane_id, root: { ...root, pane_id } },
      };
    },
    "pane.list": () => ({ type: "pane_list", panes: standIn.panes.map(paneInfo) }),
    "pane.close": ({ pane_id }) => {
      const pane = standIn.panes.find((one) => one.pane_id === pane_id);
      if (!pane) return "pane_not_found";
      pane.child?.kill("SIGHUP");
      remove(pane);
      return { type: "ok" };
    },
    "tab.focus": ({ tab_id }) => {
      const pane = standIn.panes.find((one) => one.tab_id === tab_id);
      standIn.focused = pane?.tab_id ?? null;
      return pane ? { type: "tab_info", tab: tabInfo(pane) } : "tab_not_found";
    },
  };

  const server = createServer((socket) => {
    socket.on("error", () => {});
    createInterface({ input: socket })
      .on("error", () => {})
      .once("line", (line) => {
        const request = JSON.parse(line);
        const result = methods[request.method]?.(request.params) ?? "invalid_request";
        const reply =
          typeof result === "string"
            ? { id: request.id, error: { code: result, message: result } }
            : { id: request.id, result };
        standIn.exchanges.push({ request, reply });
        socket.end(`${JSON.stringify(reply)}\n`);
      });
  });
  const standIn: HerdrStandIn = {
    panes: [],
    focused: null,
    exchanges: [],
    keepsPanes: false,
    close() {
      server.close();
      for (const { child } of standIn.panes) child?.kill("SIGHUP");
    },
  };
  await once(server.listen(socketPath), "listening");
  return standIn;
}
