import type { Checkout, SettingsTexts } from "@superagent/engine";
import type { Mirrors } from "./git/types.ts";
import type { Repo } from "./repo.ts";
import { remoteOf } from "./writing/publish.ts";

/** Gives what a new ticket would start from. A null base is the default branch. */
export type Inspect = (
  repoName: string,
  base: string | null,
  signal: AbortSignal,
) => Promise<{ checkout: Checkout; texts: SettingsTexts }>;

export function inspector(repoNamed: (name: string) => Promise<Repo>, mirrors: Mirrors): Inspect {
  return async (repoName, base, signal) => {
    const remote = remoteOf(await repoNamed(repoName));
    const fetched = await mirrors.fetch(remote, { base, branch: "superagent-trial" }, signal);
    const texts = (await mirrors.settingsTexts?.(remote, { base, fetch: false }, signal)) ?? { text: null };
    return { checkout: { ...fetched, author: { name: "superagent", email: "superagent@example.invalid" } }, texts };
  };
}
