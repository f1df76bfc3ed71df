import { spawn } from "node:child_process";
import { once } from "node:events";
import { type Env, type Tabs, withoutSecrets } from "./tabs.ts";

/** Workers with no terminal, each in a session of its own so that it outlives the router. */
export function headless(env: Env): Tabs {
  return {
    name: "headless",
    async open({ argv: [command = "", ...args], cwd }) {
      const child = spawn(command, args, { cwd, env: withoutSecrets(env), detached: true, stdio: "ignore" });
      child.unref();
      await once(child, "spawn");
    },
    list: async () => [],
    close: async () => {},
    focus: async () => null,
  };
}
