import { headless } from "./headless.ts";
import { type HerdrOptions, herdr } from "./herdr.ts";
import type { Env, Tabs } from "./tabs.ts";
import { tmux } from "./tmux.ts";

/** `auto` takes the first of herdr, tmux and headless that is there. One asked for by name rejects if it is not. */
export async function chooseTabs(wanted: "auto" | Tabs["name"], env: Env, options: HerdrOptions): Promise<Tabs> {
  for (const tabs of [herdr(env, options), tmux(env, options.workspace)]) {
    if (wanted !== "auto" && wanted !== tabs.name) continue;
    try {
      await tabs.list();
      return tabs;
    } catch (error) {
      if (wanted !== "auto") throw error;
    }
  }
  return headless(env);
}
