/** One `Source` for the repositories of several forges. Each thread goes only to its own (S-97). */
import { type Intake, SetupError, type Source, type Thread } from "@superagent/engine";
import { repoIdOfLog } from "./checks/logs.ts";
import type { Delivery } from "./webhooks.ts";

/** A source that can be joined with others. */
export interface SourcePart extends Source {
  origin: {
    /** For people: "GitHub". */
    forge: string;
    /** Matches the id of each of its repositories, and no other forge's. */
    repoIds: RegExp;
    /** Its attachments' addresses start with this. The first part gets all other addresses. */
    site?: string;
  };
  /** Tells the pollers that a webhook's delivery concerns, and gives their feeds, for the router's `wake`. */
  receive(delivery: Delivery): string[];
}

export interface JoinedSource extends Omit<SourcePart, "origin"> {
  /** The name of the forge that a feed is on. */
  forgeOf(feed: string): string;
}

type ThreadMethod = Exclude<
  keyof Source,
  "feeds" | "feedOf" | "poll" | "image" | "holds" | "quota" | "attach" | "repository"
>;

/** Which thread a call is about. The type checker asks for a row here when the port gains a method. */
const THREAD_OF: { [M in ThreadMethod]: (...args: Parameters<NonNullable<Source[M]>>) => Thread } = {
  read: ({ thread }) => thread,
  checkout: ({ thread }) => thread,
  settingsTexts: (thread) => thread,
  publish: ({ ticket }) => ticket.thread,
  post: ({ thread }) => thread,
  editNotice: ({ thread }) => thread,
  callReviewers: (pull) => pull,
  react: (thread) => thread,
  readThread: ({ thread }) => thread,
  closeIssue: (issue) => issue,
  openStep: ({ parent }) => parent,
  blockers: (thread) => thread,
  diff: ({ thread }) => thread,
};

/** An optional method is kept if every part has it. */
export function joinSources(parts: SourcePart[]): JoinedSource {
  const [first] = parts;
  if (!first) throw new TypeError("There is no source to join.");
  const partOf = (thread: Thread) => parts.find(({ origin }) => origin.repoIds.test(thread.repo));
  const notSetUp = (thread: Thread) => `${thread.repoName} is on a forge that the router no longer watches.`;
  // A repository is often mirrored under one name.
  const nameOf = (part: SourcePart, feed: string) =>
    parts.find((one) => one.feeds.includes(feed)) === part ? feed : `${feed} on ${part.origin.forge}`;
  const feeds = new Map(
    parts.flatMap((part) => part.feeds.map((feed) => [nameOf(part, feed), { part, feed }] as const)),
  );

  type Method = (...args: unknown[]) => unknown;
  const methods = (Object.keys(THREAD_OF) as ThreadMethod[]).filter((name) => parts.every((part) => part[name]));
  const routed = methods.map((name) => [
    name,
    async (...args: unknown[]) => {
      const thread = (THREAD_OF[name] as Method)(...args) as Thread;
      const source = partOf(thread);
      if (source) return (source[name] as Method)(...args);
      // Its ticket is stopped for that reason, and must be able to end.
      if (name === "post") return { refusal: notSetUp(thread) };
      if (name === "editNotice") return false;
      throw new SetupError(notSetUp(thread), "Put it back in the settings, or stop its ticket.");
    },
  ]);

  return {
    ...(Object.fromEntries(routed) as Pick<Source, ThreadMethod>),
    feeds: [...feeds.keys()],
    forgeOf: (name) => (feeds.get(name)?.part ?? first).origin.forge,
    async feedOf(thread, signal) {
      const part = partOf(thread);
      const feed = await part?.feedOf?.(thread, signal);
      return part && feed ? nameOf(part, feed) : null;
    },
    async poll(name, intake, signal) {
      const { part, feed } = feeds.get(name) ?? { part: first, feed: name };
      const followed = () => intake.followed().filter(({ thread }) => partOf(thread) === part);
      const own: Intake = Object.create(intake, { followed: { value: followed } });
      await part.poll(feed, own, signal);
    },
    image(url, signal) {
      const id = repoIdOfLog(url);
      const part = parts.find(({ origin: { site, repoIds } }) =>
        id ? repoIds.test(id) : site && url.startsWith(`${site}/`),
      );
      return (part ?? first).image(url, signal);
    },
    attach(router, until) {
      for (const part of parts) part.attach?.(router, until);
    },
    repository: (name, signal) =>
      (parts.find((part) => part.feeds.includes(name)) ?? first).repository?.(name, signal) ??
      Promise.reject(new Error(`No source has ${name}.`)),
    holds: () => parts.flatMap((part) => part.holds?.() ?? []),
    quota: () => parts.map((part) => part.quota?.()).find(Boolean) ?? null,
    receive: (delivery) => parts.flatMap((part) => part.receive(delivery).map((feed) => nameOf(part, feed))),
  };
}
