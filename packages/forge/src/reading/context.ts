/** The snapshot of a thread that the judge and the worker read (S-3, S-4). */
import type { Passage, Reading, ThreadContext, Trigger } from "@superagent/engine";
import { type Repo, stateOf, threadOf } from "../repo.ts";
import type { Comment, InlineComment } from "../shapes.ts";
import { visibleLine, withoutInvisible } from "../text/invisible.ts";
import { render } from "../text/rendered.ts";
import { type Admission, sameLogin } from "./admission.ts";

const MAX_HISTORY = 300;
const MAX_DIFF_LENGTH = 200_000;

interface ContextOptions {
  repo: Repo;
  /** The repository whose writers are heard. */
  home: Repo;
  admission: Admission;
}

export async function readContext(options: ContextOptions, trigger: Trigger, signal: AbortSignal): Promise<Reading> {
  const { repo, home, admission } = options;
  const { number } = trigger.thread;
  const [refusal, issue] = await Promise.all([
    admission.whyNotHeard(home, { id: 0, login: trigger.author }, signal, true),
    repo.issue(number, signal),
  ]);
  if (refusal) return { kind: "refused", reason: refusal };
  if (!issue) return { kind: "refused", reason: "The thread is deleted or transferred." };

  const isOurs = (login: string | undefined) =>
    Object.values(admission.accounts).some((ours) => sameLogin(ours, login));
  const trusted = !(await admission.whyNotHeard(home, issue.user, signal));
  if (!trusted && !isOurs(issue.user?.login)) {
    // Times are whole seconds. An edit in the same second as the request may have come after it, so it counts.
    if ((await repo.lastEditedAt(number, signal)) >= trigger.at) return { kind: "edited" };
  }

  const body = render(issue.body);
  const context: ThreadContext = {
    title: visibleLine(issue.title),
    body: { author: issue.user?.login ?? "ghost", text: body.text, trusted },
    history: [],
    assignees: (issue.assignees ?? []).flatMap((user) => (user && !isOurs(user.login) ? user.login : [])),
    images: trusted ? body.images : [],
  };
  const comments: (Comment | InlineComment)[] = [];
  if (issue.comments > 0) {
    comments.push(...(await repo.comments(number, { skip: Math.max(0, issue.comments - MAX_HISTORY) }, signal)));
  }
  if (issue.pull_request) {
    comments.push(...(await repo.inlineComments(number, {}, signal)));
    context.pull = await readPull(repo, number, signal);
  }
  for (const comment of comments.filter((one) => isBefore(one, trigger)).sort((a, b) => a.created_at - b.created_at)) {
    const passage = await asPassage(options, comment, trigger, signal);
    if (!passage) continue;
    context.history.push({ author: passage.author, text: passage.text, trusted: passage.trusted });
    context.images.push(...passage.images);
  }
  return { kind: "context", context };
}

/** Later comments are triggers of their own, and must not arrive twice. */
function isBefore(comment: Comment | InlineComment, { id, at, kind, inline, author }: Trigger): boolean {
  if (
    kind === "opened" ||
    (inline &&
      "path" in comment &&
      comment.user?.login === author &&
      inline.some(({ text }) => text === render(comment.body).text))
  )
    return false;
  return comment.created_at < at || (comment.created_at === at && comment.id < Number(/^comment:(\d+)$/.exec(id)?.[1]));
}

async function asPassage(
  { home, admission }: ContextOptions,
  comment: Comment | InlineComment,
  trigger: Trigger,
  signal: AbortSignal,
): Promise<(Passage & { images: string[] }) | null> {
  const isNotice = admission.isNotice(comment);
  const trusted = !isNotice && !(await admission.whyNotHeard(home, comment.user, signal));
  const isContext =
    admission.isContextBot(comment.user) &&
    (comment.updated_at < trigger.at || comment.updated_at === comment.created_at);
  if (!trusted && !isNotice && !isContext) return null;
  const { text, images } = render(comment.body);
  const place =
    "path" in comment
      ? `On ${JSON.stringify(visibleLine(comment.path))}, line ${comment.line ?? comment.original_line}: `
      : "";
  return {
    author: isNotice ? "The agent" : (comment.user?.login ?? "ghost"),
    text: place + text,
    trusted,
    images: trusted ? images : [],
  };
}

async function readPull(repo: Repo, number: number, signal: AbortSignal): Promise<ThreadContext["pull"]> {
  const pull = await repo.pull(number, signal);
  const { branch } = threadOf(repo, pull);
  const base = pull.base.ref;
  if (branch)
    return { base, pushBranch: stateOf(pull) === "open" && branch !== repo.info.default_branch ? branch : null };
  const diff = (await repo.diff(number, signal)) ?? `(${repo.forge.name} does not show a diff this large.)`;
  return { base, pushBranch: null, diff: withoutInvisible(diff.slice(0, MAX_DIFF_LENGTH)) };
}
