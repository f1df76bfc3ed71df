import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { describe, expect, onTestFinished, test } from "vitest";
import { createJudge } from "../packages/agents/src/index.ts";
import { createRouter } from "../packages/engine/src/index.ts";
import { createGitHubSource } from "../packages/github-source/src/index.ts";
import { openStore } from "../packages/store/src/index.ts";
import { hostContract, play, sourceContract } from "../packages/testkit/src/index.ts";
import { compileExample } from "../test/support/examples.ts";
import { describeWith } from "../test/support/needs.ts";
import { commit, ready, run } from "../test/support/stage.ts";
import { needs, root, temporaryDirectory } from "../test/support/tools.ts";
import { setWorkshop } from "../test/support/workshop.ts";
import { inProcessHost } from "./host/in-process-host.ts";
import { folderSource } from "./source/folder-source.ts";

function folders(repository) {
  const [inbox, outbox] = [temporaryDirectory(), temporaryDirectory()];
  return {
    source: () => folderSource({ inbox, outbox, repository }),
    ask: (text) => writeFileSync(join(inbox, "task.md"), text),
    notices: () => readdirSync(outbox).map((name) => readFileSync(join(outbox, name), "utf8")),
  };
}

describe.each(Object.entries(sourceContract))("%s", (_, check) => {
  test("the folder source", async () => {
    const { repo } = await setWorkshop();
    await expect(check(folders(repo.git.directory))).resolves.toBeUndefined();
  });

  test("the GitHub source", async () => {
    const { github, repo, token, directory, env } = await setWorkshop();
    const source = () =>
      createGitHubSource({
        repos: [repo.name],
        auth: { token: () => token },
        pace: { gapMs: 0, perHour: 480 },
        apiUrl: github.apiUrl,
        directory,
        env,
      });
    await expect(
      check({
        source,
        ask: (text) => repo.openIssue("robot", "Task", text),
        notices: () => repo.comments.map(({ body }) => body),
      }),
    ).resolves.toBeUndefined();
  });
});

test.each(Object.entries(hostContract))("the in-process host: %s", async (_, check) => {
  const { directory, settings, model, fetch } = await setWorkshop();
  const host = inProcessHost({ directory, agent: settings });
  const kill = (assignment) => host.entries.get(assignment).worker.leave({ kind: "crashed", error: "Killed." });
  await expect(check({ host: async () => host, model, checkout: await fetch(), kill })).resolves.toBeUndefined();
});

test("the folder source and the in-process host make a router with no GitHub", async () => {
  const { directory, settings, model, repo } = await setWorkshop();
  model.script = play([[/The task/, commit("new.txt", "hi"), ready("Done.")]]);
  const { source, ask, notices } = folders(repo.git.directory);
  const router = createRouter({
    store: openStore(":memory:"),
    source: source(),
    judge: createJudge({ settings }),
    host: inProcessHost({ directory, agent: settings }),
  });
  const stop = new AbortController();
  ask("The task");
  const running = router.run(stop.signal);
  const [ticket] = await expect
    .poll(() => router.history.tickets({ limit: 1 }))
    .toMatchObject([{ ended: "completed", assignment: null }])
    .then(() => router.history.tickets({ limit: 1 }));
  stop.abort();
  await running;
  expect([notices().length, repo.git.run("show", `${ticket.branch}:new.txt`)]).toEqual([2, "hi"]);
});

test("the local provider passes the conformance runner", async () => {
  const outfile = join(temporaryDirectory(), "buzz-backend-local");
  await build({
    entryPoints: [join(root, "examples/provider/buzz-backend-local.ts")],
    outfile,
    bundle: true,
    platform: "node",
    banner: { js: `#!${process.execPath}` },
  });
  const { code, stdout } = await run(process.execPath, [
    join(root, "apps/conformance/dist/buzz-conformance.js"),
    outfile,
    "--config",
    '{"harness":"true"}',
  ]);
  expect([code, stdout]).toEqual([0, expect.stringMatching(/15 passed, 0 failed, 0 with warnings/)]);
});

describeWith([needs.agents, needs.sandbox], "the embedded router", () => {
  test("it does a ticket with the built libraries, and ends when it is told to", async () => {
    const { directory, env, github, repo, token, model } = await setWorkshop({ agent: "pi" });
    model.script = play([[/The task/, ready("Done.")]]);
    const state = join(directory, "state");
    mkdirSync(state);
    const program = spawn(process.execPath, [await compileExample("embed/embed.ts"), repo.name, state], {
      env: { ...env, GITHUB_TOKEN: token, GITHUB_API_URL: github.apiUrl },
    });
    onTestFinished(() => program.kill("SIGKILL"));
    let log = "";
    program.stdout.on("data", (text) => (log += text));
    await expect.poll(() => log).toContain("Listening.");
    repo.openIssue("robot", "The task");
    await expect
      .poll(() => [repo.comments.at(-1)?.body, log])
      .toEqual([expect.stringContaining("Done."), expect.stringContaining("worker.left")]);
    program.kill();
    expect(await once(program, "exit")).toEqual([0, null]);
  });

  test("as one bundled file, a request from code gets its question answered, a pull request and a cost", async () => {
    const { directory, env, github, repo, token, model } = await setWorkshop({ agent: "pi" });
    model.script = play([
      [/The blue one/, commit("new.txt", "blue"), ready("Done.")],
      [/The task/, { report: { status: "blocked", summary: "Which colour?" } }],
    ]);
    // Its directory is relative and new, as in the READMEs.
    const argv = [await compileExample("submit/submit.ts", { bundle: true }), repo.name, "state", "The task"];
    const options = { cwd: directory, env: { ...env, GITHUB_TOKEN: token, GITHUB_API_URL: github.apiUrl } };
    expect((await run(process.execPath, argv, options)).output).toContain("The worker's program is missing");

    options.env.WORKER_PROGRAM = join(root, "packages/worker/dist/worker.js");
    const program = spawn(process.execPath, argv, options);
    onTestFinished(() => program.kill("SIGKILL"));
    const exited = once(program, "exit");
    let output = "";
    program.stdout.on("data", (text) => (output += text));
    await expect.poll(() => output).toMatch(/Which colour\?.*> $/s);
    program.stdin.write("The blue one\n");
    expect(await exited).toEqual([0, null]);
    expect(output).toMatch(/\/pull\/1, for \$\d+\.\d\d\n$/);
    expect(repo.git.run("show", `${repo.item(1).pull.head}:new.txt`)).toBe("blue");
  });
});

test("the libraries load from a CommonJS bundle, which has no address of its own", async () => {
  const contents = `const { createLocalHost } = require("@superagent/herdr-workers");
    try { createLocalHost({ directory: "." }) } catch ({ fix }) { console.log(fix) }`;
  const outfile = join(temporaryDirectory(), "bundle.cjs");
  const stdin = { contents, resolveDir: join(root, "examples") };
  await build({ stdin, outfile, bundle: true, platform: "node", logLevel: "error" });
  expect((await run(process.execPath, [outfile])).output).toContain("workerProgram");
});
