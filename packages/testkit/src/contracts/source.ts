import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  type Checkout,
  type Intake,
  type Source,
  type SourceFact,
  type Ticket,
  type Trigger,
  ticketSchema,
  type Work,
} from "@superagent/engine";
import { type Contract, until } from "./until.ts";

export interface SourceSubject {
  /** Makes the source, whose repository must have a commit. A second call stands for a restart of the router. */
  source(): Source;
  /** Someone who is heard asks for something, on a new thread. */
  ask(text: string): void | Promise<void>;
  /** The texts of all notices that have reached people. */
  notices(): string[] | Promise<string[]>;
}

const { signal } = new AbortController();

/** The router's side of a poll, in memory. */
class Reader implements Intake {
  readonly facts = new Map<string, SourceFact>();
  private readonly positions = new Map<string, unknown>();
  isBroken = false;

  position = (key: string) => structuredClone(this.positions.get(key));
  seen = (id: string) => this.facts.has(id);
  followed = () => [];

  commit(facts: SourceFact[], positions: Record<string, unknown>): void {
    if (this.isBroken) throw new Error("The disk is full.");
    for (const fact of facts) if (!this.seen(fact.id)) this.facts.set(fact.id, fact);
    for (const [key, value] of Object.entries(positions)) this.positions.set(key, structuredClone(value ?? undefined));
  }

  async poll(source: Source): Promise<Trigger[]> {
    for (const feed of source.feeds) await source.poll(feed, this, signal);
    return [...this.facts.values()].flatMap((fact) => (fact.type === "heard" ? fact.trigger : []));
  }
}

async function firstRequest(subject: SourceSubject, source: Source, reader: Reader): Promise<Trigger> {
  await reader.poll(source);
  await subject.ask("the task");
  return until("the request", async () => (await reader.poll(source))[0]);
}

async function firstTicket(subject: SourceSubject, source: Source): Promise<Ticket> {
  const { thread, author, at } = await firstRequest(subject, source, new Reader());
  const times = { createdAt: at, changedAt: at, activeAt: at, askedAt: at };
  const branch = { branch: `superagent/contract-${thread.number}`, base: null, borrowsBranch: false };
  return ticketSchema.parse({
    id: "ticket1",
    thread,
    author,
    status: "publishing",
    answerAt: { thread },
    ...times,
    ...branch,
  });
}

function git(directory: string, ...args: string[]): string {
  const identity = ["-c", "user.name=agent", "-c", "user.email=agent@example.invalid", "-c", "commit.gpgSign=false"];
  return execFileSync("git", ["-C", directory, ...identity, ...args], { encoding: "utf8", stdio: "pipe" }).trim();
}

/** Commits on top of the base, as a worker would, and hands the work to `use`. */
async function withWork<T>(
  { mirror, baseTip }: Checkout,
  message: string,
  use: (work: Work) => Promise<T>,
): Promise<T> {
  const directory = mkdtempSync(join(tmpdir(), "source-contract-"));
  try {
    git(directory, "clone", "--quiet", "--shared", "--no-checkout", mirror, ".");
    git(directory, "checkout", "--quiet", "--detach", `${baseTip}`);
    git(directory, "commit", "--quiet", "--allow-empty", "-m", message);
    git(directory, "bundle", "create", "--quiet", "work.bundle", "HEAD", `^${baseTip}`);
    return await use({
      head: git(directory, "rev-parse", "HEAD"),
      bundle: join(directory, "work.bundle"),
      uncommitted: [],
    });
  } finally {
    rmSync(directory, { recursive: true, force: true });
  }
}

function publish(source: Source, ticket: Ticket, work: Work) {
  const attempt = { triedAt: null, begin() {} };
  return source.publish(
    { ticket, report: { status: "ready", summary: "Done." }, work, findOnly: false, attempt },
    signal,
  );
}

/** What the router relies on in a source. */
export const sourceContract: Contract<SourceSubject> = {
  async "S-9 a request keeps its id through polls and restarts, and can be read"(subject) {
    const [source, reader] = [subject.source(), new Reader()];
    const trigger = await firstRequest(subject, source, reader);
    await reader.poll(source);
    assert.equal((await reader.poll(subject.source())).length, 1);
    assert.match(JSON.stringify(await source.read(trigger, signal)), /^\{"kind":"context".*the task/);
  },

  async "S-9 a request that could not be saved is offered again"(subject) {
    const [source, reader] = [subject.source(), new Reader()];
    await reader.poll(source);
    await subject.ask("the task");
    reader.isBroken = true;
    await until("a poll to fail", () =>
      reader.poll(source).then(
        () => false,
        () => true,
      ),
    );
    reader.isBroken = false;
    await until("the request", async () => (await reader.poll(source))[0]);
  },

  async "S-18 a notice that is tried again, after a restart, appears once"(subject) {
    const source = subject.source();
    const { thread } = await firstRequest(subject, source, new Reader());
    const notice = { id: "notice1", kind: "completed", thread, text: "All done." } as const;
    let triedAt: number | null = null;
    const begin = () => {
      triedAt = Date.now();
    };
    await source.post(notice, { triedAt, begin }, signal);
    await subject.source().post(notice, { triedAt, begin }, signal);
    assert.equal((await subject.notices()).filter((text) => text.includes("All done.")).length, 1);
  },

  async "S-36 a checkout names the ticket's branch, and a bare repository that holds the base's tip"(subject) {
    const source = subject.source();
    const ticket = await firstTicket(subject, source);
    const { mirror, baseTip, branch, branchTip, author } = await source.checkout(ticket, signal);
    assert.deepEqual([branch, branchTip], [ticket.branch, null]);
    assert.equal(git(mirror, "rev-parse", "--is-bare-repository"), "true");
    assert.equal(git(mirror, "cat-file", "-t", `${baseTip}`), "commit");
    assert.ok(author.name && author.email);
  },

  async "S-25 work that is published again, after a restart, is on the branch and has one pull request at most"(
    subject,
  ) {
    const source = subject.source();
    const ticket = await firstTicket(subject, source);
    const before = await source.checkout(ticket, signal);
    await withWork(before, "The work", async (work) => {
      const first = await publish(source, ticket, work);
      assert.ok(first.kind === "published" && first.pushed, JSON.stringify(first));
      const second = await publish(subject.source(), ticket, work);
      assert.ok(second.kind === "published" && second.pushed, JSON.stringify(second));
      assert.deepEqual(second.pull, first.pull);
      const after = await source.checkout(ticket, signal);
      assert.deepEqual([after.branchTip, after.baseTip], [work.head, before.baseTip]);
    });
  },

  async "S-25 commits that the ticket has no record of pushing are not overwritten"(subject) {
    const source = subject.source();
    const ticket = await firstTicket(subject, source);
    const checkout = await source.checkout(ticket, signal);
    const tip = await withWork(checkout, "Already there", (work) =>
      publish(source, ticket, work).then(() => work.head),
    );
    const outcome = await withWork(checkout, "Beside it", (work) => publish(source, ticket, work).catch(() => null));
    assert.notEqual(outcome?.kind, "published");
    assert.equal((await source.checkout(ticket, signal)).branchTip, tip);
  },
};
