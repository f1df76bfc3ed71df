/**
 * Search over tickets and decisions. Each has one row of terms in an FTS5 table: its title's words, and a tag such as
 * `=a6f63…` for each thing that it can be filtered by. Words are split here, so that indexing and searching agree.
 */
import type { Decision, Search, Ticket } from "@superagent/engine";
import type { Queries } from "./queries.ts";

/** Scripts that put no spaces between words, and emoji: each character is a word. */
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}\\p{Extended_Pictographic}";
const WORD = new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{Mc}])+`, "gu");
const REFERENCE = /^(?:(?:.*\/)?([\w.-]+\/[\w.-]+)(?:#|\/issues\/|\/pull\/)|([\w.-]+)?#)(\d+)(?:[/#?].*)?$/;
const REPO_ADDRESS = /^(?:https?:\/\/[^/]+\/|[\w.-]+@[^:]+:)([\w.-]+\/[\w.-]+?)(?:\.git)?(?:\/.*)?$/;
/** More than a title holds. */
const MOST_WORDS = 200;

/** In lower case, and without accents. */
function wordsOf(text: string): string[] {
  return (
    text
      .normalize("NFKD")
      .replace(/\p{Mn}/gu, "")
      .normalize("NFC")
      .toLowerCase()
      .match(WORD) ?? []
  );
}

const TAGS = { number: "=n", repo: "=r", author: "=a", status: "=s" };

/** Hexadecimal makes any value one term, which no word can equal. */
function tag(kind: keyof typeof TAGS, value: string | number): string {
  return TAGS[kind] + Buffer.from(String(value).trim().replace(/^@/, "").toLowerCase()).toString("hex");
}

function termsOf({ thread, author }: Ticket | Decision, more: string[]): string {
  const { title = "", number, repoName } = thread;
  const repoNames = [repoName, ...repoName.split("/")].map((name) => tag("repo", name));
  return [...wordsOf(title), tag("number", number), ...repoNames, tag("author", author), ...more].join(" ");
}

export function indexTicket(sql: Queries, rowid: number, ticket: Ticket): void {
  const { status, ended, pull } = ticket;
  const terms = termsOf(ticket, [
    tag("status", status),
    ...(ended ? [tag("status", ended)] : []),
    ...(pull ? [tag("number", pull.number)] : []),
  ]);
  // Most saves of a ticket change none of its terms.
  if (sql.column("SELECT terms FROM ticket_search WHERE rowid = ?", BigInt(rowid))[0] === terms) return;
  sql.run("INSERT OR REPLACE INTO ticket_search (rowid, terms) VALUES (?, ?)", BigInt(rowid), terms);
}

export function indexDecision(sql: Queries, rowid: number | bigint, decision: Decision): void {
  const terms = termsOf(decision, [tag("status", decision.kind)]);
  sql.run("INSERT INTO decision_search (rowid, terms) VALUES (?, ?)", BigInt(rowid), terms);
}

/** What one typed word can mean. Null for mere punctuation. */
function matchWord(typed: string): string | null {
  const [, repo, bareRepo, number] = REFERENCE.exec(typed) ?? [];
  if (number) {
    const name = repo ?? bareRepo;
    return `"${tag("number", Number(number))}"${name ? ` AND "${tag("repo", name)}"` : ""}`;
  }
  const words = wordsOf(typed).slice(0, MOST_WORDS);
  if (words.length === 0) return null;
  // A word may be unfinished, but 12 does not mean 120.
  const inTitle = `"${words.join(" ")}"${/^\d+$/.test(typed) ? "" : "*"}`;
  return `(${inTitle} OR "${tag("number", typed)}" OR "${tag("repo", typed)}" OR "${tag("author", typed)}")`;
}

/** An FTS5 query, or null if the search asks for everything. Nothing that was typed reaches it as syntax. */
export function matchExpression({ text = "", ...filters }: Search): string | null {
  const typed = [...new Set(text.split(/\s+/).filter(Boolean))].slice(0, MOST_WORDS);
  const words = typed.flatMap((word) => matchWord(word) ?? []);
  // An empty phrase matches nothing.
  if (typed.length > 0 && words.length === 0) return '""';
  const tags = (["repo", "author", "status"] as const).flatMap((kind) => {
    const value = filters[kind]?.trim().replace(REPO_ADDRESS, "$1");
    return value ? `"${tag(kind, value)}"` : [];
  });
  return [...words, ...tags].join(" AND ") || null;
}
