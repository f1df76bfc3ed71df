import { randomUUID } from "node:crypto";
import {
  type Intake,
  isLastNotice,
  type Router,
  SetupError,
  type Source,
  type SourceFact,
  type Thread,
  type Ticket,
  ticketView,
} from "@superagent/engine";
import { Conversation, type TicketHandle } from "./conversation.ts";
import { type LocalRepositoryOptions, localRepository, type Publisher } from "./local-repository.ts";

const FEED = "memory";
const PREFIX = "memory:";
const COUNT = "memory:count";

export type MemorySourceOptions =
  /** `forge` is a forge's source that lists `repo`. It opens and follows the pull requests; its own issues are left alone. */
  { forge: Source; repo: string } | LocalRepositoryOptions;

export interface Submission {
  title: string;
  text?: string;
  /** Submitting an id again starts nothing, and gives a handle to the same ticket, also after a restart. */
  id?: string;
  author?: string;
  /** Where the request came from. The pull request links to it. */
  url?: string;
}

export interface MemorySource extends Source {
  /** Asks for work. No judge reads it. Until the router's next poll, which this wakes, it exists only in memory. */
  submit(submission: Submission): TicketHandle;
}

/** A request, or with `followUp` something more that was said of one. */
interface Queued extends Submission {
  thread: string;
  followUp?: string;
}

const isSubmitted = ({ id }: Pick<Thread, "id">): boolean => id.startsWith(PREFIX);

function publisherFor(options: MemorySourceOptions): Publisher {
  if (!("forge" in options)) return localRepository(options);
  const { forge } = options;
  if (!forge.repository) throw new TypeError("`forge` must be a forge's source, such as createGitHubSource makes.");
  return { ...forge, repository: forge.repository };
}

/** A source whose requests come from code. */
export function createMemorySource(options: MemorySourceOptions): MemorySource {
  const publisher = publisherFor(options);
  const forge = "forge" in options ? options.forge : null;
  const queue: Queued[] = [];
  /** Those of tickets that have not ended. A handle keeps its own. */
  const conversations = new Map<string, Conversation>();
  let router: Router | undefined;
  /** Set from when a router stops until the next one runs. */
  let routerStopped: Error | null = null;

  const ticketOn = (thread: string): Ticket | undefined => router?.history.ticketsOnThread(thread)[0];

  function conversationOn(thread: string): Conversation {
    const conversation = conversations.get(thread) ?? new Conversation();
    conversations.set(thread, conversation);
    return conversation;
  }

  function enqueue(item: Queued): void {
    queue.push(item);
    router?.wake(FEED);
  }

  /** Whether a thread's ticket has ended, or its request was decided and got none. */
  function isOver(thread: string): boolean {
    const ticket = ticketOn(thread);
    return ticket ? ticket.ended !== null : router?.history.decisions({ thread, limit: 1 }).length === 1;
  }

  /** Gives the error to the callers of new requests, and drops those, so that none starts after it was said to fail. */
  function refuseNew(intake: Intake, error: SetupError): void {
    for (const item of queue.splice(0)) {
      if (intake.seen(item.thread)) queue.push(item);
      else {
        conversations.get(item.thread)?.setFailure(error);
        conversations.delete(item.thread);
      }
    }
  }

  async function pollQueue(intake: Intake, signal: AbortSignal): Promise<void> {
    const repository = await publisher
      .repository("repo" in options ? options.repo : "", signal)
      .catch((error: unknown) => {
        if (error instanceof SetupError) refuseNew(intake, error);
        throw error;
      });
    for (let item = queue[0]; item; item = queue[0]) {
      const { thread: id, title, text = "", author = "user", url = "", followUp } = item;
      const key = `${id}:thread`;
      const known = intake.position(key) as Thread | undefined;
      const number = Number(intake.position(COUNT) ?? 0) + 1;
      const thread = known ?? { id, ...repository, number, kind: "issue", title, url };
      const kind = followUp ? "comment" : "opened";
      const trigger = { id: followUp ?? id, thread, kind, author, text, url, at: Date.now(), mentioned: true } as const;
      if (known && !followUp && isOver(id)) {
        conversations.get(id)?.end();
        conversations.delete(id);
      }
      intake.commit([{ id: trigger.id, type: "heard", trigger }], known ? {} : { [key]: thread, [COUNT]: number });
      queue.shift();
    }
  }

  /** The forge is shown only the pull requests, and is heard only about them. */
  function pollForge(feed: string, intake: Intake, signal: AbortSignal): Promise<void> | undefined {
    const isOurs = (fact: SourceFact): boolean => {
      const { thread } = fact.type === "heard" ? fact.trigger : fact;
      // A person can write on a new pull request before its ticket follows it.
      const isNew =
        "branch" in thread && intake.followed().some((one) => ticketOn(one.thread.id)?.branch === thread.branch);
      return isNew || ticketOn(thread.id) !== undefined;
    };
    const view: Intake = {
      ...intake,
      followed: () => intake.followed().filter(({ thread }) => !isSubmitted(thread)),
      commit: (facts, positions) => intake.commit(facts.filter(isOurs), positions),
    };
    return forge?.poll(feed, view, signal);
  }

  const { checkout, settingsTexts, publish, diff, readThread, callReviewers, editNotice, react, holds, quota } =
    publisher;
  return {
    ...{ checkout, settingsTexts, publish, diff, readThread, callReviewers, editNotice, react, holds, quota },
    feeds: [FEED, ...(forge?.feeds ?? [])],
    feedOf: async (thread, signal) => (isSubmitted(thread) ? FEED : ((await forge?.feedOf?.(thread, signal)) ?? null)),
    attach(started, until) {
      router = started;
      const setFailure = (failure: Error | null) => {
        routerStopped = failure;
        for (const conversation of conversations.values()) conversation.setFailure(failure);
      };
      const onStopped = () => setFailure(new Error("The router stopped before the ticket ended."));
      setFailure(null);
      until.addEventListener("abort", onStopped);
      if (until.aborted) onStopped();
    },
    poll: async (feed, intake, signal) => (feed === FEED ? pollQueue(intake, signal) : pollForge(feed, intake, signal)),
    async read(trigger, signal) {
      const { thread, author, text } = trigger;
      if (forge && !isSubmitted(thread)) return forge.read(trigger, signal);
      const body = { author, text, trusted: true };
      const context = { title: thread.title, body, history: [], assignees: [], images: [] };
      return { kind: "context", context, accepted: "It was submitted from code." };
    },
    image: async (url, signal) => (await forge?.image(url, signal)) ?? { url, error: "there are no attachments here" },
    async post(notice, attempt, signal) {
      const posted = forge && !isSubmitted(notice.thread) ? await forge.post(notice, attempt, signal) : null;
      const { id } = ticketOn(notice.thread.id)?.thread ?? notice.thread;
      if (isSubmitted({ id })) conversationOn(id).add(notice);
      if (isLastNotice(notice.kind)) conversations.delete(id);
      return posted ?? { url: notice.thread.url };
    },

    submit(submission) {
      if (!submission.title?.trim()) throw new TypeError("A submission needs a title.");
      const { id = randomUUID() } = submission;
      const thread = PREFIX + id;
      if (!conversations.has(thread)) enqueue({ ...submission, thread });
      const messages = conversationOn(thread);
      messages.setFailure(routerStopped);
      const say = (text: string) => enqueue({ ...submission, thread, text, followUp: `${thread}:${randomUUID()}` });
      const view = () => {
        const ticket = ticketOn(thread);
        return ticket ? ticketView(ticket, Date.now()) : null;
      };
      // What is said on a thread with no ticket would be taken for a new request, which nobody follows.
      const hasEnded = () => isOver(thread) || (view() === null && conversations.get(thread) !== messages);
      return {
        id,
        messages,
        view,
        answer(text) {
          if (hasEnded()) throw new Error("This ticket has ended. Submit a new request.");
          say(text);
        },
        stop() {
          if (!hasEnded()) say("/stop");
        },
        async ended() {
          for await (const _ of messages);
          return view();
        },
      };
    },
  };
}
