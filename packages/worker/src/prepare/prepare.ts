/** Installs what a workspace needs: from a snapshot where there can be one, and otherwise by running `prepare` (S-73). */
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { messageOf, type Profile } from "@superagent/engine";
import { type CommandResult, runCommand } from "../workspace/command.ts";
import { forkPoint, withCleanCopy } from "../workspace/copies.ts";
import { matcher } from "../workspace/patterns.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { warmKey } from "./key.ts";
import { copySnapshot, takeSnapshot } from "./snapshot.ts";
import { checkRoom, findSnapshot, NoRoomError, pruneSnapshots, removeSnapshot, withLock } from "./warm-store.ts";

const PREPARE_MINUTES = 30;
const NOTHING_RAN: CommandResult = { ok: true, how: "", log: "", ms: 0 };

export interface Preparation {
  /** With the host's own `prepare`, where the repository has none. */
  profile: Profile;
  /** Where snapshots are kept. Without it, every start is cold. */
  store?: string;
  /** For the transcript. */
  note(text: string): void;
  /** For a person who watches the tab. */
  show?(text: string): void;
}

/** There is a `prepare`, and it runs in each workspace. */
export function isPreparedCold(preparation: Preparation): boolean {
  return Boolean(preparation.profile.prepare) && !mayStartWarm(preparation);
}

function mayStartWarm({ profile, store }: Preparation): boolean {
  return store !== undefined && profile.prepareInputs.length > 0;
}

/** Runs `prepare` on a commit of the base, unless another worker does so first. A failed run leaves nothing. */
function makeSnapshot(
  workspace: Workspace,
  { profile, show }: Preparation,
  store: string,
  key: string,
  commit: string,
): Promise<CommandResult> {
  return withLock(store, key, workspace.signal, async () => {
    const target = join(store, key);
    if (await findSnapshot(target)) return NOTHING_RAN;
    const name = `making.${randomUUID()}`;
    return withCleanCopy(workspace, { directory: join(store, name), profile, ticket: "" }, async (copy) => {
      await copy.moveTo(commit);
      const result = await runCommand(copy, profile.prepare ?? "", {
        minutes: PREPARE_MINUTES,
        openNetwork: true,
        show,
      });
      if (!result.ok) return result;
      await removeSnapshot(target);
      await takeSnapshot(copy, name, matcher(profile.prepareInputs), target);
      await pruneSnapshots(store);
      return result;
    });
  });
}

/** Gives the reason where the start must be cold. */
async function startWarm(
  workspace: Workspace,
  preparation: Preparation,
  store: string,
): Promise<CommandResult | string> {
  const { prepare, prepareInputs, agentsWroteBase } = preparation.profile;
  const keyOf = (commit: string) => warmKey(workspace, commit, prepare ?? "", prepareInputs);
  const key = await keyOf("HEAD");
  if (!key) return "no file matches prepare_inputs";
  const snapshot = join(store, key);
  let manifest = await findSnapshot(snapshot);
  if (!manifest) {
    const base = agentsWroteBase ? null : await forkPoint(workspace, "HEAD");
    const baseKey = base && (await keyOf(base));
    if (!base || baseKey !== key) {
      const ofBase = baseKey && (await findSnapshot(join(store, baseKey)));
      if (ofBase && !ofBase.whyNotMovable) await copySnapshot(join(store, baseKey), ofBase, workspace, true);
      return "its inputs are not as people left them on the base";
    }
    const made = await makeSnapshot(workspace, preparation, store, key, base);
    if (!made.ok) return made;
    manifest = await findSnapshot(snapshot);
  }
  if (manifest?.whyNotMovable) return `its result cannot be moved, since ${manifest.whyNotMovable}`;
  if (manifest) checkRoom(workspace.directory, manifest);
  return manifest && (await copySnapshot(snapshot, manifest, workspace)) ? NOTHING_RAN : "the copy failed";
}

/** `openNetwork` is for a workspace that holds nothing which an agent wrote. */
export async function prepare(
  workspace: Workspace,
  preparation: Preparation,
  openNetwork = false,
): Promise<CommandResult & { isWarm?: true }> {
  const { profile, store, note, show } = preparation;
  if (!profile.prepare) return NOTHING_RAN;
  if (store && mayStartWarm(preparation) && workspace.checkout.baseTip) {
    const warm = await startWarm(workspace, preparation, store).catch((error: unknown) => {
      workspace.signal.throwIfAborted();
      // A cold start would need the same room.
      if (error instanceof NoRoomError) throw error;
      return messageOf(error);
    });
    if (typeof warm !== "string") return { ...warm, isWarm: true };
    note(`prepare runs from nothing: ${warm}.`);
  }
  return runCommand(workspace, profile.prepare, { minutes: PREPARE_MINUTES, openNetwork, show });
}
