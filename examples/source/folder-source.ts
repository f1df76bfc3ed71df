// A source with no GitHub: a file in `inbox` is a request, notices are files in `outbox`, and work lands on a branch of
// a bare git repository. Whoever can write to the folder is heard.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Source, SourceFact, Thread } from "@superagent/engine";

export function folderSource({ inbox, outbox, repository }: Record<"inbox" | "outbox" | "repository", string>): Source {
  const git = (...args: string[]) =>
    execFileSync("git", ["--git-dir", repository, ...args], { encoding: "utf8" }).trim();
  const tip = (branch: string) => git("for-each-ref", "--format=%(objectname)", `refs/heads/${branch}`) || null;

  function request(name: string, index: number): SourceFact {
    const url = join(inbox, name);
    const thread: Thread = {
      id: name,
      repo: "folder",
      repoName: "folder",
      number: index + 1,
      kind: "issue",
      title: name,
      url,
    };
    const text = readFileSync(url, "utf8");
    return {
      id: name,
      type: "heard",
      trigger: { id: name, thread, kind: "opened", author: "operator", text, url, at: Date.now(), mentioned: true },
    };
  }

  return {
    feeds: ["inbox"],
    // The router takes each id once, so there is no position to keep.
    async poll(_, intake) {
      const facts = readdirSync(inbox)
        .map(request)
        .filter(({ id }) => !intake.seen(id));
      if (facts.length > 0) intake.commit(facts, {});
    },
    read: async ({ thread, author, text }) => ({
      kind: "context",
      context: { title: thread.title, body: { author, text, trusted: true }, history: [], assignees: [], images: [] },
    }),
    image: async (url) => ({ url, error: "a folder has no attachments" }),
    async checkout({ branch }) {
      const base = git("symbolic-ref", "--short", "HEAD");
      const author = { name: "superagent", email: "superagent@localhost" };
      return {
        repoName: "folder",
        mirror: repository,
        cloneUrl: repository,
        base,
        baseTip: tip(base),
        branch,
        branchTip: tip(branch),
        author,
        submodules: [],
      };
    },
    async publish({ ticket, work }) {
      if (work?.bundle) git("fetch", "--quiet", work.bundle, `HEAD:refs/heads/${ticket.branch}`);
      return { kind: "published", pushed: Boolean(work?.bundle), pull: null };
    },
    // The file is named by the notice's id, so a second attempt changes nothing.
    async post({ id, thread, text }) {
      const url = join(outbox, `${thread.id}.${id}.md`);
      writeFileSync(url, text);
      return { url };
    },
  };
}
