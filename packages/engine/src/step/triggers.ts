/** A heard person has done something on a thread. */

import type { FactOf } from "../model/facts.ts";
import { commandOf } from "../parse-command.ts";
import { stopByComment } from "./commands.ts";
import type { Draft } from "./draft.ts";
import { publishByComment } from "./failing-work.ts";
import { advance } from "./pending.ts";
import { approveByComment } from "./plans.ts";
import { bindPull } from "./tickets.ts";

export function onHeard(draft: Draft, { trigger }: FactOf<"heard">): void {
  const thread = draft.thread(trigger.thread.id);
  // A person can write on a new pull request before the news of its opening is saved.
  const opener = thread.ticket || thread.closed ? undefined : draft.ticketOnBranch(trigger.thread);
  if (opener && !opener.borrowsBranch) bindPull(draft, opener, trigger.thread);

  if (commandOf(trigger) === "stop") {
    stopByComment(draft, thread, trigger);
    return;
  }
  if (commandOf(trigger) === "publish" && publishByComment(draft, draft.ticket(thread.ticket), trigger)) return;
  if (commandOf(trigger) === "approve" && approveByComment(draft, draft.ticket(thread.ticket), trigger)) return;
  thread.pending.push(trigger);
  if (thread.pending.length === 1) advance(draft, thread);
}
