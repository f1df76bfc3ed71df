import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Workspace } from "../../packages/worker/src/index.ts";
import { describeWith } from "../support/needs.ts";
import { needs } from "../support/tools.ts";
import { setWorkshop, signal } from "../support/workshop.ts";

const BRANCH = "superagent/1-task";

async function setUp(options = {}, prepare = (_workshop) => {}) {
  const workshop = await setWorkshop(options);
  await prepare(workshop);
  const make = async (name) => {
    const checkout = await workshop.fetch();
    const workspace = new Workspace(join(workshop.directory, name), workshop.settings, checkout, signal);
    const news = await workspace.update(checkout);
    const sh = (script) =>
      execFileSync("sh", ["-ec", script], {
        cwd: workspace.site.workspace,
        env: workshop.env,
        encoding: "utf8",
        stdio: "pipe",
      });
    const publish = async (script = "true") => {
      sh(`${script}; git add -A; git commit -q --allow-empty -m Work`);
      return workshop.push(await workspace.collect());
    };
    return { workspace, sh, publish, news };
  };
  return { ...workshop, make, ...(await make("ticket")) };
}

test("S-25 commits are pushed to the ticket's branch alone, and pushing them again changes nothing", async () => {
  const { repo, workspace, publish, push, sh } = await setUp();
  const main = repo.git.tip("main");
  expect(await publish("git tag v1; git branch other; echo hi > new.txt")).toEqual({
    kind: "done",
    pushed: true,
    ahead: true,
    base: "main",
  });
  expect(await push(await workspace.collect())).toMatchObject({ kind: "done", ahead: true });
  expect(repo.git.run("for-each-ref", "--format=%(refname) %(objectname)")).toBe(
    `refs/heads/main ${main}\nrefs/heads/${BRANCH} ${sh("git rev-parse HEAD").trim()}`,
  );
  expect(await push(await workspace.collect(), { base: null, branch: "main" })).toMatchObject({ kind: "refused" });
});

test("S-25 a person's commits are never overwritten, and reach the workspace before the next run", async () => {
  const { repo, workspace, publish, fetch, sh } = await setUp();
  await publish();
  repo.git.commit(BRANCH, { "first.txt": "by a person" });
  expect(await workspace.update(await fetch())).toContain("now in your workspace");
  const theirs = repo.git.commit(BRANCH, { "second.txt": "by a person" });
  repo.git.commit("main", { "moved.txt": "" });
  expect(await publish()).toMatchObject({ kind: "refused", reason: expect.stringContaining(`Merge origin/${BRANCH}`) });
  expect(repo.git.tip(BRANCH)).toBe(theirs);
  expect(await workspace.update(await fetch())).toMatch(/origin\/main has new commits.*\n.*Merge origin/);
  sh(`git merge -q --no-edit origin/${BRANCH}`);
  expect(await publish()).toMatchObject({ pushed: true });
});

test.each([
  ["a new workflow", "mkdir -p .github/workflows; echo x > .github/workflows/ü.yml"],
  [
    "one that a later commit removes",
    "mkdir -p .github/workflows; echo x > .github/workflows/a.yml; git add -A; git commit -qm Add; git rm -qr .github; echo x > kept",
  ],
  ["a link in the folder's place", "ln -s elsewhere .github"],
])("S-25 %s is refused, unless ALLOW_WORKFLOWS", async (_, script) => {
  expect(await (await setUp()).publish(script)).toMatchObject({
    kind: "refused",
    reason: expect.stringContaining("ALLOW_WORKFLOWS"),
  });
  expect(await (await setUp({ mirror: { allowWorkflows: true } })).publish(script)).toMatchObject({ pushed: true });
});

test("S-25 merging a base that changed a workflow is allowed, as are other files under .github", async () => {
  const { repo, workspace, publish, fetch } = await setUp();
  await publish();
  repo.git.commit("main", { ".github/workflows/ci.yml": "on: push" });
  await workspace.update(await fetch());
  expect(await publish("git merge -q --no-edit origin/main; echo x > .github/CODEOWNERS")).toMatchObject({
    pushed: true,
  });
});

test.each([
  ["a file", (token) => `echo ${token} > key.txt`],
  ["a message", (token) => `git commit -q --allow-empty -m ${token}`],
  [
    "a file that is gone again",
    (token) => `printf %s ${token} | base64 > k; git add k; git commit -qm K; rm k; echo x > kept`,
  ],
])("S-32 a secret in %s is not pushed", async (_, script) => {
  const { publish, token, repo } = await setUp();
  expect(await publish(script(token))).toMatchObject({
    kind: "refused",
    reason: expect.stringContaining("holds a secret"),
  });
  expect(repo.git.tip(BRANCH)).toBeUndefined();
});

test("S-18 GitHub's refusal is final and quoted; a server error is a failure to try again", async () => {
  const { publish, repo, github } = await setUp();
  repo.git.refusePushes("GH013: Commits must have verified signatures.");
  expect(await publish()).toMatchObject({ kind: "refused", reason: expect.stringContaining("GH013") });
  github.fail({ match: /git-receive-pack/, status: 502 });
  await expect(publish()).rejects.toThrow("502");
});

test("a damaged bundle is refused", async () => {
  const { workspace, sh, push } = await setUp();
  sh("git commit -q --allow-empty -m Work");
  const work = await workspace.collect();
  writeFileSync(work.bundle, readFileSync(work.bundle).subarray(0, -30));
  expect(await push(work)).toMatchObject({ kind: "refused", reason: expect.stringContaining("cannot be read") });
});

test("S-36 scenario 15: each workspace starts at the day's tip of the default branch, whatever its name", async () => {
  const { repo, make, sh, publish } = await setUp({ repository: { defaultBranch: "trunk" } });
  const first = repo.git.tip("trunk");
  const second = repo.git.commit("trunk", { "later.txt": "" });
  expect([sh("git rev-parse HEAD"), (await make("later")).sh("git rev-parse HEAD")]).toEqual([
    `${first}\n`,
    `${second}\n`,
  ]);
  expect(await publish()).toMatchObject({ base: "trunk" });
});

test("S-36 an empty repository gives a workspace, and a reason why nothing can be published", async () => {
  const { publish, workspace } = await setUp({ repository: { files: undefined } });
  expect(await workspace.collect()).toEqual({ head: null, bundle: null, uncommitted: [] });
  expect(await publish("echo hi > first.txt")).toMatchObject({
    kind: "refused",
    reason: expect.stringContaining("first commit"),
  });
});

test("S-36 a private submodule is checked out, and one that cannot be had asks for no password", async () => {
  const addSubmodule =
    (name) =>
    ({ github, repo }) => {
      const library = github.createRepository("acme/library", { writers: [], files: { "lib.txt": "shared" } });
      const link = (git) => git("update-index", "--add", "--cacheinfo", `160000,${library.git.tip("main")},lib`);
      repo.git.commit("main", { ".gitmodules": `[submodule "lib"]\npath = lib\nurl = ../${name}.git\n` }, link);
    };
  const present = await setUp({}, addSubmodule("library"));
  expect([present.sh("cat lib/lib.txt"), (await present.workspace.collect()).uncommitted]).toEqual(["shared", []]);
  expect((await setUp({}, addSubmodule("missing"))).news).toContain("could not be checked out");
});

describeWith(needs.lfs, "Git LFS", () => {
  test("S-25 S-36 objects travel from a workspace to GitHub, and from there into the next", async () => {
    const { publish, repo, make } = await setUp();
    expect(
      await publish("git lfs install --local --skip-repo; git lfs track '*.bin'; echo payload > data.bin"),
    ).toMatchObject({ pushed: true });
    expect(repo.git.run("show", `${BRANCH}:data.bin`)).toContain("oid sha256:");
    expect(readdirSync(join(repo.git.directory, "lfs-store"))).toHaveLength(1);
    expect((await make("next")).sh("cat data.bin")).toBe("payload\n");
  });
});

test("saved work comes back through git as it was, commits and loose files apart", async () => {
  const { workspace, sh, make, directory } = await setUp();
  const bundle = join(directory, "saved.bundle");
  expect([await workspace.save(bundle), existsSync(bundle)]).toEqual([false, false]);
  sh("git commit -q --allow-empty -m Kept; echo more >> README.md; echo new > new.txt");
  const look = "git log -1 --format=%H; git status --porcelain; cat README.md";
  const before = sh(look);
  await workspace.save(bundle);
  const next = await make("next");
  next.sh(`git fetch -q ${bundle} refs/superagent/saved; git reset -q --hard FETCH_HEAD; git reset -q FETCH_HEAD^`);
  expect([sh(look), next.sh(look)]).toEqual([before, before]);
});
