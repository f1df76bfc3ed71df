import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { commit, gate, isAlive, ready } from "../../../test/support/stage.ts";
import { setWorkshop, signal } from "../../../test/support/workshop.ts";
import { createRouter } from "../../engine/src/index.ts";
import { createGitHubSource } from "../../github-source/src/index.ts";
import { createLocalHost, headless } from "../../herdr-workers/src/index.ts";
import { openStore } from "../../store/src/index.ts";
import { play } from "../../testkit/src/index.ts";
import { createMemorySource } from "../src/index.ts";

const ask = (summary) => ({ report: { status: "blocked", summary } });

async function setUp(script, { local = false } = {}) {
  const workshop = await setWorkshop({ repository: { writers: ["robot", "maintainer"] } });
  const { directory, settings, env, model, github, repo, token } = workshop;
  model.script = play(script);
  const store = openStore(":memory:");
  const judged = [];
  function start(name = repo.name) {
    const mirrors = { directory: join(directory, "mirrors"), env };
    const pace = { gapMs: 0, perHour: 10_000 };
    const forge = createGitHubSource({
      ...mirrors,
      pace,
      repos: [repo.name],
      auth: { token: () => token },
      apiUrl: github.apiUrl,
      self: "robot",
    });
    const source = createMemorySource(local ? { ...mirrors, path: repo.git.directory } : { forge, repo: name });
    const router = createRouter({
      store,
      source,
      tickMs: 200,
      judge: { ask: async ({ trigger }) => judged.push(trigger.text) && { kind: "accept", reason: "A request." } },
      host: createLocalHost({ agent: settings, directory, tabs: headless(env) }),
    });
    onTestFinished(() => router.close());
    return { source, router, running: router.run(signal) };
  }
  return { ...workshop, store, judged, start };
}

async function next(ticket, kind) {
  for await (const message of ticket.messages) if (message.kind === kind) return message;
}

test("a submitted request is followed to its merge, and the repository's own issues are left alone", async () => {
  const { repo, start, judged } = await setUp([
    [/Rename it/, commit("new.txt", "two"), ready("Renamed.")],
    [/The card/, commit("new.txt", "one"), ready("Done.")],
  ]);
  const { source, router } = start();
  await router.listening();
  const unrelated = repo.openIssue("maintainer", "Unrelated", "Please do this");
  const ticket = source.submit({ title: "The card", url: "https://tracker.example/cards/1" });
  await next(ticket, "ready");
  const { number } = ticket.view().pull;
  expect(repo.item(number).body).toContain("Asked for in <https://tracker.example/cards/1>");
  expect(repo.item(number).body).not.toContain("#1");

  repo.comment("maintainer", number, "Rename it");
  await expect.poll(() => repo.thread(number).at(-1).body).toContain("Renamed.");
  repo.merge("maintainer", number);
  expect(await ticket.ended()).toMatchObject({ ended: "merged" });
  expect([unrelated.closedAt, repo.thread(unrelated.number), judged]).toEqual([null, [], ["Rename it"]]);
  expect(() => ticket.answer("More")).toThrow("has ended");
});

test("close leaves no worker, and the next router carries on from the same id, in a repository with no forge", async () => {
  const { repo, start, directory, store } = await setUp(
    [
      [/The second/, commit("new.txt", "hi"), ready("Done.")],
      [/The card/, ask("Which?")],
    ],
    { local: true },
  );
  const first = start();
  const before = first.source.submit({ id: "card", title: "The card" });
  await next(before, "question");
  const [worker] = readdirSync(join(directory, "workers"));
  const pid = Number(readFileSync(join(directory, "workers", worker, "pid"), "utf8"));
  await first.router.close();
  await first.running;
  await expect(before.ended()).rejects.toThrow("router stopped");
  await expect.poll(() => isAlive(pid), { timeout: 3000 }).toBe(false);

  const { source } = start();
  const ticket = source.submit({ id: "card", title: "The card" });
  ticket.answer("The second");
  const { ended, branch } = await ticket.ended();
  expect([ended, repo.git.run("show", `${branch}:new.txt`), store.counts().ended]).toEqual(["completed", "hi", 1]);
  expect(await source.submit({ id: "card", title: "The card" }).ended()).toMatchObject({ ended: "completed" });
});

test("a request can be stopped, and listening names a repository that cannot be read", async () => {
  const { start, github } = await setUp([[/The card/, ask("Which?")]]);
  const { source, router } = start();
  const ticket = source.submit({ title: "The card" });
  await next(ticket, "question");
  ticket.stop();
  expect(await ticket.ended()).toMatchObject({ ended: "stopped" });
  await router.close();
  github.fail({ match: /^GET/, how: "before", status: 502, times: Infinity });
  await expect(start().router.listening()).rejects.toThrow("502");
});

test("no handle waits for ever: not for a wrong repository, a withdrawn request, or a router that has closed", async () => {
  const { start, store } = await setUp([]);
  const wrong = start("acme/widgtes");
  const refused = wrong.source.submit({ title: "The card" });
  await expect(refused.ended()).rejects.toThrow("acme/widgtes does not exist");
  expect(() => refused.answer("More")).toThrow("has ended");
  await wrong.router.close();
  await expect(wrong.source.submit({ title: "The card" }).ended()).rejects.toThrow("router stopped");
  await wrong.router.run(AbortSignal.abort());
  await expect(wrong.source.submit({ title: "The card" }).ended()).rejects.toThrow("router stopped");

  const { source } = start();
  const withdrawn = source.submit({ id: "card", title: "The card" });
  withdrawn.stop();
  expect(await withdrawn.ended()).toBeNull();
  expect(() => withdrawn.answer("More")).toThrow("has ended");
  expect(await source.submit({ id: "card", title: "The card" }).ended()).toBeNull();
  expect(store.tickets({ limit: 1 })).toEqual([]);
});

test("a ticket that is closed in mid-run carries on under the next router, and hears of a red check", async () => {
  const working = gate({ text: "Never." });
  const { repo, start, model } = await setUp([[/The card/, commit("new.txt", "one"), working]]);
  const first = start();
  first.source.submit({ id: "card", title: "The card" });
  await expect.poll(() => working.reached).toBeTruthy();
  await first.router.close();

  model.script = play([
    [/lint/, commit("fix.txt", "two"), ready("Mended.")],
    [/./, ready("Done.")],
  ]);
  const { source } = start();
  const [ticket, twin] = [1, 2].map(() => source.submit({ id: "card", title: "The card" }));
  await next(twin, "ready");
  const { branch, pull } = ticket.view();
  repo.check(branch, "lint", "failure");
  await expect.poll(() => repo.git.run("ls-tree", "--name-only", branch)).toBe("README.md\nfix.txt\nnew.txt");
  repo.merge("maintainer", pull.number);
  await ticket.ended();
  const kinds = [];
  for await (const { kind } of ticket.messages) kinds.push(kind);
  expect(kinds).not.toContain("crashed");
});
