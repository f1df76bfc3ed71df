/** What becomes of a worker and its work when things go wrong, with real harness processes. */
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { buildMutant } from "../../../test/support/mutation.ts";
import { describeWith } from "../../../test/support/needs.ts";
import { startOtherRelay } from "../../../test/support/relays.ts";
import { setUpRemoteHost } from "../../../test/support/remote-host.ts";
import { commit, gate, isAlive, ready } from "../../../test/support/stage.ts";
import { needs, temporaryDirectory } from "../../../test/support/tools.ts";
import { play } from "../../testkit/src/index.ts";

const ask = { report: { status: "blocked", summary: "Which?" } };
const { signal } = new AbortController();
const never = () => new Promise(() => {});

test.each(["record.json", "checkpoint.json"])(
  "S-37 a %s that cannot be read is kept and reported, and the ticket goes on once it is mended",
  async (name) => {
    const { host, begin, settled, model, directory } = await setUpRemoteHost();
    model.script = play([[/task/, commit("a.txt", "a"), ask]]);
    const worker = await begin(await host(), "one");
    await expect.poll(settled).toHaveLength(1);
    await worker.dismiss("now");
    const file = join(directory, "remote/one", name);
    const whole = readFileSync(file, "utf8");
    const newer = whole.replace(/"version":\d/, '"version":99');
    writeFileSync(file, newer);

    const made = await host();
    const open = () => made.open({ ticket: "one", assignment: "next", label: "#1" }, () => {}, signal);
    await expect(open()).rejects.toThrow("cannot read what it has stored");
    const rules = { isLive: () => true, keepsWorkspace: () => false };
    await expect(made.sweep(rules, signal)).rejects.toThrow(`${file} cannot be read (version`);
    expect(readFileSync(file, "utf8")).toBe(newer);
    writeFileSync(file, whole);
    await (await open()).dismiss("now");
    await made.sweep(rules, signal);
    expect(readdirSync(join(directory, "saved"))).toEqual(["one.bundle"]);
  },
);

test("a worker's image that speaks another version of the link is a failed launch that names both, and is sent away", async () => {
  const program = join(temporaryDirectory(), "harness.mjs");
  const fault = ["packages/worker/src/link/version.ts", /LINK_VERSION = \d+/, "LINK_VERSION = 99"];
  const banner = { js: 'import { createRequire as r } from "node:module"; const require = r(import.meta.url);' };
  await buildMutant("packages/remote-workers/src/programs/harness.ts", [fault], {
    outfile: program,
    format: "esm",
    banner,
  });
  const { host, begin, pid, useProgram } = await setUpRemoteHost();
  useProgram(program);
  await expect(begin(await host(), "one")).rejects.toThrow(
    /speaks version 99 of the link, and this program speaks version \d/,
  );
  await expect.poll(() => isAlive(pid("one"))).toBe(false);
});

test("S-66 on someone else's relay, a worker stops when its record is lost, and by itself when no router answers", async () => {
  const { host, begin, pid, model, directory } = await setUpRemoteHost({
    relay: await startOtherRelay(),
    silenceMs: 3000,
  });
  model.script = never;
  await begin(await host(), "lost");
  const lost = pid("lost");
  const next = async (options) => {
    rmSync(join(directory, "remote"), { recursive: true });
    return host(undefined, options);
  };
  const made = await next({ orphanMs: 2000, silenceMs: 60_000 });
  await expect.poll(() => isAlive(lost)).toBe(false);

  await begin(made, "alone");
  made.close();
  await expect.poll(() => isAlive(pid("alone"))).toBe(false);
});

test("S-64 of commits that are too large, those that fit are kept and the rest named; work that cannot be restored is set aside", async () => {
  const { host, begin, settled, model, directory, checkout } = await setUpRemoteHost();
  const large =
    "git config core.compression 0; head -c 101000000 /dev/zero > large; echo b > b.txt; git add -A; git commit -qm Large";
  model.script = play([
    [/Look/, { bash: "git log --format=%s; git status --short" }, ready("Looked.")],
    [/task/, commit("a.txt", "a"), { bash: large }, ask],
  ]);
  const made = await host();
  const life = new AbortController();
  onTestFinished(() => life.abort());
  async function look(run) {
    let hasSettled = false;
    const launch = { ticket: "one", assignment: `run-${run}`, label: "#1" };
    const worker = await made.open(launch, (_, { type }) => (hasSettled ||= type === "settled"), life.signal);
    const messages = ["task one", "Look", "Look again"]
      .slice(0, run)
      .map((text, index) => ({ seq: index + 1, text, images: [] }));
    await worker.send(1, { type: "run", run, checkout, messages });
    await expect.poll(() => hasSettled).toBe(true);
    await worker.dismiss("now");
    return model.requests
      .at(-1)
      .messages.map(({ text }) => text)
      .join("\n");
  }
  const worker = await begin(made, "one");
  await expect.poll(settled).toHaveLength(1);
  await worker.dismiss("now");
  expect(await look(2)).toMatch(/are gone: the last commit of HEAD .*large \(101 MB\).*\nWrite a.txt\n.*\?\? b.txt/s);

  const file = join(directory, "remote/one/checkpoint.json");
  const checkpoint = JSON.parse(readFileSync(file, "utf8"));
  checkpoint.work.branches["refs/heads/unknown"] = "1".repeat(40);
  writeFileSync(file, JSON.stringify(checkpoint));
  expect(await look(3)).toContain("could not be restored");
  expect(existsSync(join(directory, "saved", `one-${checkpoint.savedAt}.bundle`))).toBe(true);
});

test("S-64 in the next worker, a tracked file that PREPARE changed is still not the agent's to commit", async () => {
  const { host, begin, settled, model, checkout } = await setUpRemoteHost({ prepare: "echo installed > README.md" });
  model.script = play([
    [/Go on/, { bash: "echo a > a.txt; git add a.txt; git commit -qm A" }, ready("Done.")],
    [/task/, ask],
  ]);
  const made = await host();
  const first = await begin(made, "one");
  await expect.poll(settled).toHaveLength(1);
  await first.dismiss("now");

  let work;
  const receive = (_, { outcome }) => (work ??= outcome?.work);
  const next = await made.open({ ticket: "one", assignment: "next", label: "#1" }, receive, signal);
  const messages = ["task one", "Go on"].map((text, index) => ({ seq: index + 1, text, images: [] }));
  await next.send(1, { type: "run", run: 2, checkout, messages });
  await expect.poll(() => work).toBeDefined();
  await next.dismiss("now");
  expect(work).toMatchObject({ uncommitted: [], bundle: expect.any(String) });
});

test("S-66 a worker that is ahead of a restored backup saves its work again, though nothing has changed since its last checkpoint", async () => {
  const { host, begin, settled, model, directory } = await setUpRemoteHost();
  const later = gate(commit("a.txt", "a"));
  model.script = play([[/task/, later, ask]]);
  const [remote, backup] = [join(directory, "remote"), join(directory, "backup")];
  const savedWork = () => JSON.parse(readFileSync(join(remote, "one/checkpoint.json"), "utf8")).work;
  const first = await host();
  await begin(first, "one");
  await expect.poll(() => later.reached).toBe(1);
  cpSync(remote, backup, { recursive: true });
  later.open();
  await expect.poll(settled).toHaveLength(1);
  const { head } = savedWork();
  first.close();
  rmSync(remote, { recursive: true });
  renameSync(backup, remote);

  const adopted = await (await host()).open(
    { ticket: "one", assignment: "one", label: "#1", findOnly: true },
    () => {},
    signal,
  );
  expect(await adopted.departure).toEqual({ kind: "left" });
  expect(savedWork()).toMatchObject({ head, packs: [expect.anything()] });
});

describeWith(needs.lfs, "with Git LFS", () => {
  test("S-64 new LFS objects reach the next worker, and the result", async () => {
    const { host, begin, settled, model, checkout } = await setUpRemoteHost();
    const track =
      "git lfs install --local; git lfs track '*.bin'; echo content-$((6*7)) > a.bin; git add -A; git commit -qm A";
    model.script = play([
      [/Look/, { bash: "cat a.bin" }, ready("Looked.")],
      [/task/, { bash: track }, ask],
    ]);
    const made = await host();
    const first = await begin(made, "one");
    await expect.poll(settled).toHaveLength(1);
    await first.dismiss("now");

    let work;
    const receive = (_, { outcome }) => (work ??= outcome?.work);
    const next = await made.open({ ticket: "one", assignment: "next", label: "#1" }, receive, signal);
    const messages = ["task one", "Look"].map((text, index) => ({ seq: index + 1, text, images: [] }));
    await next.send(1, { type: "run", run: 2, checkout, messages });
    await expect.poll(() => work?.lfs).toBeDefined();
    await next.dismiss("now");
    expect(readdirSync(work.lfs).map((oid) => readFileSync(join(work.lfs, oid), "utf8"))).toEqual(["content-42\n"]);
    expect(JSON.stringify(model.requests.at(-1).messages)).toContain("content-42");
  });
});
