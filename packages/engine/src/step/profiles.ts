/** A ticket's profile, and what is wrong with a repository's set-up (S-70, S-72). */
import type { FactOf } from "../model/facts.ts";
import type { Profile } from "../model/profile.ts";
import { hasFixedAgent, type Ticket } from "../model/ticket.ts";
import { paragraphs } from "../texts/quoting.ts";
import type { Draft } from "./draft.ts";

const RECHECK_MS = 60_000;

/** The first profile fixes the ticket's agent and base. */
export function takeProfile(draft: Draft, ticket: Ticket, profile: Profile): void {
  const told = ticket.profile?.mistakes ?? [];
  if (!hasFixedAgent(ticket)) {
    ticket.agent = profile.agent;
    ticket.base ??= profile.base;
  }
  ticket.profile = profile;
  if (!profile.prepare) delete draft.router.prepareErrors[ticket.thread.repo];
  const { mistakes } = profile;
  onSettingsChecked(draft, { thread: ticket.thread, base: ticket.base, mistakes });
  if (mistakes.every((mistake) => told.includes(mistake))) return;
  const list = mistakes.map((mistake) => `- ${mistake}`).join("\n");
  draft.log("settings.mistaken", ticket, mistakes.join(" "), { mistakes: mistakes.join(" ") }, true);
  const text = paragraphs(
    "Some of this repository's settings cannot be used:",
    list,
    "I go on with the others, and read them again before each run.",
  );
  draft.post(ticket, ticket.answerAt, "settings", text);
}

export function onProfileRead(draft: Draft, { ticket: id, profile }: FactOf<"profileRead">): void {
  const ticket = draft.ticket(id);
  if (ticket && !ticket.ended) takeProfile(draft, ticket, profile);
}

export function onSettingsChecked(
  draft: Draft,
  { thread, base, mistakes }: Omit<FactOf<"settingsChecked">, "type">,
): void {
  const { settingsMistakes } = draft.router;
  const lane = `settings:${thread.repo}`;
  if (settingsMistakes[thread.repo] !== undefined) draft.cancel(lane);
  delete settingsMistakes[thread.repo];
  if (mistakes.length === 0) return;
  settingsMistakes[thread.repo] = `${thread.repoName}: ${mistakes.join(" ")}`;
  draft.plan(lane, { type: "readProfile", thread, base }, RECHECK_MS);
}

/** The operator sees a failing `prepare` until one works in that repository. */
export function onPrepared(draft: Draft, ticket: Ticket, error: string | null): void {
  const { repo, repoName } = ticket.thread;
  delete draft.router.prepareErrors[repo];
  if (error === null) return;
  draft.router.prepareErrors[repo] = `In ${repoName}, agents start without their set-up: ${error.slice(0, 1000)}`;
  draft.log("prepare.failed", ticket, `The agent starts without its set-up: ${error}`, { error }, true);
}
