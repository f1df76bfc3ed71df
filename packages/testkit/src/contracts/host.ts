import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import {
  type Checkout,
  type WorkerCommand,
  type WorkerEvent,
  type WorkerHandle,
  type WorkerHost,
  workerEventSchema,
} from "@superagent/engine";
import { play } from "../model/script.ts";
import type { Model } from "../model/server.ts";
import { type Contract, until } from "./until.ts";

export interface HostSubject {
  /** Makes the host, with `scriptedAgent(model.url)` as its agent. A second call stands for a restart of the router. */
  host(signal: AbortSignal): Promise<WorkerHost>;
  model: Model;
  /** Of a repository with at least one commit. */
  checkout: Checkout;
  /** Ends a worker from outside, as abruptly as the host's substrate can. */
  kill(assignment: string): void | Promise<void>;
}

interface Held extends WorkerHandle {
  host: WorkerHost;
  settled(count?: number): Promise<Extract<WorkerEvent, { type: "settled" }>>;
  /** Lets go of the worker, as a router that ends does. */
  release(): void;
}

const newId = () => crypto.randomUUID().replaceAll("-", "");
const report = (status: string) => ({ report: { status, summary: "Words." } });
const heard = ({ model }: HostSubject) =>
  model.requests
    .at(-1)
    ?.messages.map(({ text }) => text)
    .join("\n") ?? "";

function run({ checkout }: HostSubject, number: number, ...texts: string[]): WorkerCommand {
  return {
    type: "run",
    run: number,
    checkout,
    messages: texts.map((text, index) => ({ seq: index + 1, text, images: [] })),
  };
}

async function open(subject: HostSubject, ticket: string, assignment: string, findOnly = false): Promise<Held> {
  const life = new AbortController();
  const host = await subject.host(life.signal);
  const events = new Map<number, WorkerEvent>();
  const launch = {
    ticket,
    assignment,
    findOnly,
    label: "#1 · $(touch x) #(touch y) \x1b[2J;",
    repoName: subject.checkout.repoName,
  };
  const handle = await host.open(launch, (seq, event) => events.set(seq, workerEventSchema.parse(event)), life.signal);
  handle.departure.then(
    () => life.abort(),
    () => {},
  );
  const settled = (count = 1) =>
    until("a run to settle", () => [...events.values()].filter((event) => event.type === "settled")[count - 1]);
  return { ...handle, host, settled, release: () => life.abort() };
}

async function finish(worker: Held, when: "now" | "idle"): Promise<void> {
  await worker.dismiss(when);
  assert.deepEqual(await worker.departure, { kind: "left" });
}

/** What the router relies on in a worker host. */
export const hostContract: Contract<HostSubject> = {
  async "S-25 a run ends in one report, with its commits as a bundle on the router's machine"(subject) {
    subject.model.script = play([
      [/the task/, { bash: "echo hi > new.txt && git add -A && git commit -qm New" }, report("ready")],
    ]);
    const ticket = newId();
    const worker = await open(subject, ticket, newId());
    assert.equal(worker.adopted, false);
    await worker.send(1, run(subject, 1, "the task"));
    const { outcome, read, run: number } = await worker.settled();
    assert.ok(outcome.kind === "report" && outcome.work?.bundle);
    assert.deepEqual([number, read, outcome.work.uncommitted], [1, 1, []]);
    assert.ok(
      execFileSync("git", ["bundle", "list-heads", outcome.work.bundle], { encoding: "utf8" }).startsWith(
        `${outcome.work.head}`,
      ),
    );
    const transcript = worker.host.transcriptFile(ticket);
    await until("the transcript", () => existsSync(transcript) && readFileSync(transcript, "utf8").includes("new.txt"));
    await finish(worker, "idle");
  },

  async "S-16 S-35 a worker outlives its router; the next adopts it and gets its report, and a repeated command counts once"(
    subject,
  ) {
    let answer = () => {};
    const answered = new Promise<void>((resolve) => {
      answer = resolve;
    });
    subject.model.script = play([[/the task/, () => answered.then(() => report("blocked"))]]);
    const [ticket, assignment] = [newId(), newId()];
    const first = await open(subject, ticket, assignment);
    await first.send(1, run(subject, 1, "the task"));
    await until("the agent to start", () => subject.model.requests.length);
    first.release();
    answer();
    await until("the report", () => subject.model.requests.length === 2);
    const second = await open(subject, ticket, assignment);
    assert.equal(second.adopted, true);
    await second.send(1, run(subject, 1, "the task"));
    assert.equal((await second.settled()).outcome.kind, "report");
    await finish(second, "idle");
    assert.equal(subject.model.requests.length, 2);
  },

  async "S-15 a later worker carries on the same conversation, with the same commits and files"(subject) {
    subject.model.script = play([
      [/the reply/, { bash: "git log -1 --format=%s; cat loose.txt" }, report("blocked")],
      [
        /the task/,
        { bash: "git commit -q --allow-empty -m Kept-$((6*7)) && echo loose-$((6*7)) > loose.txt" },
        report("blocked"),
      ],
    ]);
    const ticket = newId();
    for (const texts of [["the task"], ["the task", "the reply"]]) {
      const worker = await open(subject, ticket, newId());
      await worker.send(1, run(subject, texts.length, ...texts));
      assert.equal((await worker.settled()).read, texts.length);
      await finish(worker, "idle");
    }
    assert.equal(heard(subject).split("the task").length, 2);
    assert.match(heard(subject), /Kept-42\nloose-42/);
  },

  async "S-19 a worker that is killed has crashed"(subject) {
    subject.model.script = () => new Promise(() => {});
    const assignment = newId();
    const worker = await open(subject, newId(), assignment);
    await worker.send(1, run(subject, 1, "the task"));
    await until("the agent to start", () => subject.model.requests.length);
    await subject.kill(assignment);
    assert.equal((await worker.departure).kind, "crashed");
  },

  async "S-23 a worker that is dismissed now leaves in the middle of its run"(subject) {
    subject.model.script = play([[/the task/, { bash: "sleep 600" }]]);
    const worker = await open(subject, newId(), newId());
    await worker.send(1, run(subject, 1, "the task"));
    await until("the agent to start", () => subject.model.requests.length);
    await finish(worker, "now");
  },

  async "S-35 a worker that is only looked for is never started"(subject) {
    const worker = await open(subject, newId(), newId(), true);
    assert.equal((await worker.departure).kind, "crashed");
  },
};
