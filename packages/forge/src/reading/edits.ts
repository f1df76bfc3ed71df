/** Notices that an issue, comment or review has been edited, and by whom (S-46). */
import { type Intake, parseCommand, type SourceFact, type Trigger } from "@superagent/engine";
import * as z from "zod";
import { digestOf } from "../digest.ts";
import { type Edit, factId, type LastEdits, type Repo } from "../repo.ts";
import type { Comment, InlineComment, Issue, Review, User } from "../shapes.ts";
import { visibleLine } from "../text/invisible.ts";
import { stepOf } from "../text/markers.ts";
import { type Admission, sameLogin } from "./admission.ts";
import { type EventReader, type PendingEvent, RANKS } from "./events.ts";
import { agentNames, hasMention, placeComment, readWords } from "./words.ts";

/** What is saved of each text. Listings give only the newest, and `updated_at` moves for many other reasons. */
const versionShape = z.object({
  updatedAt: z.number(),
  /** Digests. */
  title: z.string(),
  body: z.string(),
  /** This or an earlier version had the mention, or a command. */
  mention: z.boolean(),
  command: z.boolean(),
});
type Version = z.infer<typeof versionShape>;

/** Something that people can edit. */
interface Text {
  key: string;
  kind: Trigger["kind"];
  number: number;
  item: Issue | Comment | InlineComment | Review;
  /** The event that carries its first version. A pull request's description has none. */
  origin: Pick<PendingEvent, "id" | "at"> | null;
}

type PartEdit = Edit & { part: keyof LastEdits };

interface EditReaderOptions {
  repo: Repo;
  admission: Admission;
  events: EventReader;
  intake: Intake;
  /** Whether an event is yet to be saved. If so, it will carry the text as it is now. */
  isNew(event: Pick<PendingEvent, "id" | "at">): boolean;
  /** Of a text that has no saved version, only an edit since then counts. */
  since: number;
  signal: AbortSignal;
}

/** Lasts for one poll of one repository. Show it all that the poll lists, and save `positions` with the poll's facts. */
export class EditReader {
  readonly positions: Record<string, Version> = {};
  private readonly followed: Set<string>;

  constructor(private readonly options: EditReaderOptions) {
    this.followed = new Set(options.intake.followed().map(({ thread }) => thread.id));
  }

  issue(item: Issue): PendingEvent[] {
    const { number, created_at: at } = item;
    const origin = item.pull_request ? null : { id: `opened:${this.options.repo.id}#${number}`, at };
    return this.compare({ key: `issue:${number}`, kind: "opened", number, item, origin });
  }

  comment(number: number, item: Comment | InlineComment): PendingEvent[] {
    const key = `${"path" in item ? "inline" : "comment"}:${item.id}`;
    const { repo } = this.options;
    const id =
      "path" in item ? factId(repo, "review", item.pull_request_review_id ?? 0) : factId(repo, "comment", item.id);
    return this.compare({ key, kind: "comment", number, item, origin: { id, at: item.created_at } });
  }

  review(number: number, item: Review): PendingEvent[] {
    const key = `review:${item.id}`;
    const at = item.submitted_at;
    const id = factId(this.options.repo, "review", item.id);
    return at ? this.compare({ key, kind: "review", number, item, origin: { id, at } }) : [];
  }

  /** The router never edits a step's issue, so any edit is a person's, to a text that a person has approved. */
  private isStep({ kind, item }: Pick<Text, "kind" | "item">): boolean {
    return kind === "opened" && this.options.admission.isNotice(item) && stepOf(item.body) !== null;
  }

  private compare(text: Text): PendingEvent[] {
    const { repo, admission, intake, isNew, since } = this.options;
    const { item, number, origin } = text;
    if (admission.isNotice(item) && !this.isStep(text)) return [];
    if (item.user?.type === "Bot" && text.kind !== "opened") return [];
    const key = `text:${repo.id}:${text.key}`;
    const saved = versionShape.optional().parse(intake.position(key));
    const updatedAt = "updated_at" in item ? item.updated_at : repo.now();
    const title = "title" in item ? visibleLine(item.title) : "";
    const digests = { title: digestOf(title), body: digestOf(item.body) };
    const isSame = saved?.title === digests.title && saved.body === digests.body;
    // A listing that lags can show an older version again.
    if (saved && (isSame || updatedAt < saved.updatedAt)) return [];

    const words = readWords(repo, item.body, true);
    const version: Version = {
      updatedAt,
      ...digests,
      // Opening a pull request asks for nothing, and so neither does editing its description.
      mention: saved?.mention || (origin !== null && hasMention(admission, [words.prose, title])),
      command: saved?.command || parseCommand(words.text, agentNames(admission)) !== null,
    };
    const mayBeEdited = "updated_at" in item && item.updated_at > item.created_at && item.updated_at >= since;
    const matters = version.mention || this.followed.has(`${repo.id}#${number}`);
    if ((origin && isNew(origin)) || !(saved || (mayBeEdited && matters))) {
      this.positions[key] = version;
      return [];
    }
    const id = `edit:${repo.id}:${text.key}:${updatedAt}:${digestOf(digests)}`;
    const resolve = async (): Promise<SourceFact | null> => {
      const edits = await this.editsSince(text, saved, version);
      // The forge may not show the edit yet. With the old version left saved, the next listing looks again.
      if (saved && edits.length === 0) return null;
      const fact = await this.toFact(id, text, edits, saved, version);
      this.positions[key] = version;
      return fact;
    };
    return [{ id, number, at: updatedAt, rank: [RANKS.edit, 0], resolve }];
  }

  /** The last edit of each part that has changed, newest first. */
  private async editsSince({ item }: Text, saved: Version | undefined, version: Version): Promise<PartEdit[]> {
    const { repo, since, signal } = this.options;
    const last = await repo.lastEdits(item, signal);
    const edits = (["title", "body"] as const).flatMap((part) => {
      const edit = last[part];
      return edit && (saved ? saved[part] !== version[part] : edit.at >= since) ? { ...edit, part } : [];
    });
    return edits.sort((a, b) => b.at - a.at);
  }

  private async toFact(
    id: string,
    { kind, number, item }: Text,
    edits: PartEdit[],
    saved: Version | undefined,
    version: Version,
  ): Promise<SourceFact | null> {
    const { repo, admission, events, signal } = this.options;
    const isHeard = async (user: User | null | undefined) => !(await admission.whyNotHeard(repo, user, signal));
    const heard: typeof edits = [];
    for (const edit of edits) if (await isHeard(edit.editor)) heard.push(edit);
    const [edit] = heard;
    if (!edit?.editor) return null;
    const isOurs = (login: string | undefined) => sameLogin(login, admission.accounts.router);
    // The router updates its own pull requests' descriptions, perhaps under the operator's login.
    if ("pull_request" in item && item.pull_request && isOurs(item.user?.login) && isOurs(edit.editor.login))
      return null;
    const trusted = this.isStep({ kind, item }) || (await isHeard(item.user));
    // Tidying a stranger's comment is not pointing to it.
    const thread = trusted || kind === "opened" ? await events.thread(number) : null;
    if (!thread) return null;

    const isBodyHeard = heard.some(({ part }) => part === "body") || (trusted && heard.length === edits.length);
    const words = readWords(repo, isBodyHeard ? item.body : "(Only the title is shown.)", trusted);
    const addsMention = version.mention && !saved?.mention && heard.length === edits.length;
    const trigger: Trigger = {
      id,
      thread,
      kind,
      author: edit.editor.login,
      url: item.html_url,
      at: edit.at,
      text: words.text,
      mentioned: addsMention,
      images: trusted ? words.attached : [],
      agentNames: agentNames(admission),
      edit: { addsMention, addsCommand: version.command && !saved?.command, trusted },
    };
    if ("path" in item) {
      const replyTo = String(item.in_reply_to_id ?? item.id);
      Object.assign(trigger, { text: "", inline: [placeComment(item, words.text)], replyTo });
    }
    return { id, type: "heard", trigger };
  }
}
