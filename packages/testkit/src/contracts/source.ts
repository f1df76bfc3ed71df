import assert from "node:assert/strict";
import type { Intake, Source, SourceFact, Trigger } from "@superagent/engine";
import { type Contract, until } from "./until.ts";

export interface SourceSubject {
  /** Makes the source. A second call stands for a restart of the router. */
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
};
