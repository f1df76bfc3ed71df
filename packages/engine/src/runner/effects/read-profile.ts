import type { Thread } from "../../model/conversation.ts";
import type { Profile } from "../../model/profile.ts";
import { resolveProfile } from "../../profile/resolve.ts";
import type { Deps, Handler } from "./handler.ts";

/** With `fetch` off, the tips are those of the checkout that was just made. */
export async function loadProfile(
  { source, profiles, policy }: Deps,
  thread: Thread,
  { base, fetch, agent }: { base: string | null; fetch: boolean; agent?: string | null },
  signal: AbortSignal,
): Promise<Profile> {
  const texts = (await source.settingsTexts?.(thread, { base, fetch }, signal)) ?? { text: null };
  return resolveProfile(thread.repoName, texts, profiles, policy, agent);
}

/** Looks again at settings that had a mistake, so that the operator's warning ends when it is mended. */
export const readProfile: Handler<"readProfile"> = {
  part: "source",
  async run({ thread, base }, deps, { signal }) {
    const isWatched = await deps.feeds.isWatched(thread, signal);
    const { mistakes } = isWatched ? await loadProfile(deps, thread, { base, fetch: true }, signal) : { mistakes: [] };
    return { type: "settingsChecked", thread, base, mistakes };
  },
};
