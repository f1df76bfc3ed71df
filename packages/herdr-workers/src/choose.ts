import { headless } from "./headless.ts";
import { type HerdrOptions, herdr } from "./herdr.ts";
import type { Env, Tabs } from "./tabs.ts";
import { tmux } from "./tmux.ts";

type Wanted = "auto" | Tabs["name"];

/** The places where workers may run, the preferred one first. */
export function tabChoices(wanted: Wanted, env: Env, options: HerdrOptions): Tabs[] {
  const all = [herdr(env, options), tmux(env, options.workspace), headless(env)];
  return all.filter(({ name }) => wanted === "auto" || wanted === name);
}

/** The first of the choices that answers just now. If none does, it rejects with the last one's error. */
export async function firstAvailable(choices: Tabs[]): Promise<Tabs> {
  let failure: unknown = new Error("There is nowhere to run workers.");
  for (const tabs of choices) {
    try {
      await tabs.list();
      return tabs;
    } catch (error) {
      failure = error;
    }
  }
  throw failure;
}

/** The open tabs of every choice that answers. It rejects only if none does. */
export async function listTabs(choices: Tabs[]): Promise<{ tabs: Tabs; id: string; tag: string }[]> {
  const lists = await Promise.allSettled(
    choices.map(async (tabs) => (await tabs.list()).map((tab) => ({ ...tab, tabs }))),
  );
  const failures = lists.filter((list) => list.status === "rejected");
  if (failures.length === lists.length) throw failures[0]?.reason;
  return lists.flatMap((list) => (list.status === "fulfilled" ? list.value : []));
}

/** `auto` takes the first of herdr, tmux and headless that is there. One asked for by name rejects if it is not. */
export function chooseTabs(wanted: Wanted, env: Env, options: HerdrOptions): Promise<Tabs> {
  return firstAvailable(tabChoices(wanted, env, options));
}
