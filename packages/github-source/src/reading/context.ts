/** The snapshot of a thread that the judge and the worker read (S-3, S-4). */
import type { Passage, Reading, ThreadContext, Trigger } from "@superagent/engine";
import * as z from "zod";
import { checked, hasStatus, PAGE_SIZE } from "../api/client.ts";
import { type Repo, stateOf } from "../api/repo.ts";
import { type Comment, commentShape, editsShape, type Inline, inlineShape } from "../api/shapes.ts";
import { visibleLine, withoutInvisible } from "../text/invisible.ts";
import { render } from "../text/rendered.ts";
import { type Admission, sameLogin } from "./admission.ts";

const HISTORY_PAGES = 3;
const LONGEST_DIFF = 200_000;

/** REST does not tell an edit from a new comment. */
const EDIT_FIELDS =
  "lastEditedAt timelineItems(last: 1, itemTypes: RENAMED_TITLE_EVENT) { nodes { ... on RenamedTitleEvent { createdAt } } }";
const EDITS_QUERY = `query($owner: String!, $name: String!, $number: Int!) { repository(owner: $owner, name: $name) {
  issueOrPullRequest(number: $number) { ... on Issue { ${EDIT_FIELDS} } ... on PullRequest { ${EDIT_FIELDS} } } } }`;

interface ContextOptions {
  repo: Repo;
  /** The repository whose writers are heard. */
  home: Repo;
  admission: Admission;
  graphqlUrl: string;
}

export async function readContext(options: ContextOptions, trigger: Trigger, signal: AbortSignal): Promise<Reading> {
  const { repo, home, admission, graphqlUrl } = options;
  const { number } = trigger.thread;
  const [refusal, issue] = await Promise.all([
    admission.refusal(home, { id: 0, login: trigger.author }, signal, true),
    repo.issue(number, signal),
  ]);
  if (refusal) return { kind: "refused", reason: refusal };
  if (!issue) return { kind: "refused", reason: "The thread is deleted or transferred." };

  const isOurs = (login: string | undefined) =>
    Object.values(admission.accounts).some((ours) => sameLogin(ours, login));
  const trusted = !(await admission.refusal(home, issue.user, signal));
  if (!trusted && !isOurs(issue.user?.login)) {
    const [owner, name] = repo.name.split("/");
    const body = { query: EDITS_QUERY, variables: { owner, name, number } };
    const { data } = await repo.client.call(graphqlUrl, { method: "POST", body }, signal);
    // Within one second the order is unknown, and so the person is asked again.
    if (checked("/graphql", editsShape, data) >= trigger.at) return { kind: "edited" };
  }

  const body = render(issue.body);
  const context: ThreadContext = {
    title: visibleLine(issue.title),
    body: { author: issue.user?.login ?? "ghost", text: body.text, trusted },
    history: [],
    assignees: (issue.assignees ?? []).flatMap((user) => (user && !isOurs(user.login) ? user.login : [])),
    images: trusted ? body.images : [],
  };
  const comments: (Comment | Inline)[] = [];
  if (issue.comments > 0) {
    const first = Math.max(1, Math.ceil(issue.comments / PAGE_SIZE) - HISTORY_PAGES + 1);
    comments.push(
      ...(await repo.client.list(repo.path(`/issues/${number}/comments`), z.array(commentShape), signal, first)),
    );
  }
  if (issue.pull_request) {
    comments.push(...(await repo.client.list(repo.path(`/pulls/${number}/comments`), z.array(inlineShape), signal)));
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
function isBefore(comment: Comment | Inline, { id, at, kind, inline, author }: Trigger): boolean {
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
  comment: Comment | Inline,
  trigger: Trigger,
  signal: AbortSignal,
): Promise<(Passage & { images: string[] }) | null> {
  const isNotice = admission.isNotice(comment);
  const trusted = !isNotice && !(await admission.refusal(home, comment.user, signal));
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
  const { branch } = repo.thread(pull);
  const base = pull.base.ref;
  if (branch)
    return { base, pushBranch: stateOf(pull) === "open" && branch !== repo.info.default_branch ? branch : null };
  const diff = await repo.client
    .call(repo.path(`/pulls/${number}`), { headers: { accept: "application/vnd.github.diff" } }, signal)
    .then(
      ({ data }) => (typeof data === "string" ? data : Buffer.from(data as ArrayBuffer).toString()),
      (error: unknown) => {
        if (hasStatus(error, 406, 422)) return "(GitHub does not show a diff this large.)";
        throw error;
      },
    );
  return { base, pushBranch: null, diff: withoutInvisible(diff.slice(0, LONGEST_DIFF)) };
}
