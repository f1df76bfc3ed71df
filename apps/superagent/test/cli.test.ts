import { spawn } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { describeWith, needProgram } from "../../../test/support/needs.ts";
import { freePort } from "../../../test/support/relays.ts";
import { cli, gate, isAlive, ready, run, setStage } from "../../../test/support/stage.ts";
import { needs, temporaryDirectory } from "../../../test/support/tools.ts";
import { describeJob } from "../src/commands/service.ts";

function fakeProgram({ directory, env }, name, script) {
  mkdirSync(join(directory, "bin"), { recursive: true });
  writeFileSync(join(directory, "bin", name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  env.PATH = `${directory}/bin:${env.PATH}`;
}

test("the demo tells the whole story, ends with its JSON, and leaves the user's home and settings alone", async () => {
  const HOME = temporaryDirectory();
  const { code, stdout } = await run(process.execPath, [cli, "demo", "--json"], {
    env: { PATH: process.env.PATH, HOME, TMPDIR: HOME, PI_SUPERAGENT_MAX_WORKERS: "bad" },
  });
  expect(stdout).toMatch(
    /Scripted: .*panel: http.*stranger.*Not heard.*taken this on.*Moves the ticket to release-1.x.*pull request #4.*Waiting for the checks.*✅ Read #1.*test.sh` \*\*passed.*lint fails.*lint passes.*Ready for review.*reviews(.*replies in place){3}.*merges.*is merged.*closes #3.*Goodbye/s,
  );
  expect([code, JSON.parse(stdout.trim().split("\n").at(-1)), readdirSync(HOME)]).toEqual([
    0,
    { tickets: [{ id: expect.any(String), ended: "merged" }], comments: 7, filtered: 1 },
    [],
  ]);
});

test("S-37 S-38 one router holds a private state directory; stop leaves a marker that only start clears", async () => {
  const stage = await setStage();
  const status = async () => (await stage.cli("status")).code;
  expect(await status()).toBe(1);
  await Promise.all([stage.start(), stage.start()]);
  expect([await status(), statSync(stage.state).mode & 0o777]).toEqual([0, 0o700]);
  expect(await stage.cli("run")).toMatchObject({ code: 1, stderr: expect.stringContaining("already running") });
  await stage.kill();
  await stage.cli("start", "--unless-stopped");
  const { pid } = stage.health();
  expect([(await stage.cli("restart")).code, stage.health().pid === pid]).toEqual([0, false]);
  await stage.cli("stop");
  await stage.cli("start", "--unless-stopped");
  expect(JSON.parse((await stage.cli("status", "--json")).stdout)).toEqual({ status: "down", stoppedOnPurpose: true });
  await stage.start();
  expect(existsSync(join(stage.state, "stopped"))).toBe(false);
});

test("S-37 a router whose state directory is taken away ends, so that a fresh one is the only one to answer", async () => {
  const stage = await setStage({ cues: [[/Task/, ready("Done.")]] });
  await stage.start();
  const { pid } = stage.health();
  onTestFinished(() => isAlive(pid) && process.kill(pid, "SIGKILL"));
  renameSync(stage.state, `${stage.state}.old`);
  await expect.poll(() => isAlive(pid)).toBe(false);
  expect(readFileSync(`${stage.state}.old/router.out`, "utf8")).toContain("was removed or moved");
  mkdirSync(stage.state);
  stage.configure();
  await stage.start();
  stage.repo.openIssue("maintainer", "Task");
  await stage.notice(1, /Done/);
  expect(stage.notices(1)).toHaveLength(2);
});

test("it does not start while pi-superagent has its database open, and never touches that", async () => {
  const stage = await setStage();
  const file = join(stage.state, "engine.db");
  writeFileSync(file, "theirs");
  const other = spawn("sh", ["-c", 'exec sleep 600 < "$0"', file]);
  onTestFinished(() => other.kill());
  expect(await stage.cli("start")).toMatchObject({
    code: 3,
    stderr: expect.stringContaining(`pi-superagent is running on ${stage.state} (process ${other.pid})`),
  });
  other.kill();
  await stage.start();
  expect(readFileSync(file, "utf8")).toBe("theirs");
});

test("S-1 S-23 the daily commands show what happened and why, steer tickets, and submit no work", async () => {
  const hang = gate({ text: "Never." });
  const stage = await setStage({
    cues: [
      [/Carry on with/, hang],
      [/The task/, { report: { status: "failed", summary: "No luck." } }],
    ],
    settings: { METRICS_LISTEN: `127.0.0.1:${await freePort()}` },
  });
  const { repo } = stage;
  const said = async (...args) => (await stage.cli(...args)).output;
  expect([await said("tickets"), await said("pause")]).toEqual([
    expect.stringContaining("No tickets yet"),
    expect.stringContaining("not running"),
  ]);
  await stage.start();
  await said("pause");
  repo.openIssue("maintainer", "The task \x1b[31m\u009b2J");
  repo.openIssue("stranger", "Spam");
  repo.comment("maintainer", 2, "Thanks, but no");
  await expect.poll(() => said("tickets")).toMatch(/acme\/widgets#1 +queued +unknown .* The task \[31m2J\n$/);
  expect(await said("status")).toContain("paused");
  await said("resume");
  await stage.notice(1, /No luck/);
  expect(await said("show", "#1")).toMatch(/waiting \(failed\).*accept.*Posted: I could not finish/s);
  await expect
    .poll(() => said("show", `${stage.github.url}/acme/widgets/issues/2`))
    .toMatch(/Not heard: stranger cannot write.*ignore\. It asks for nothing/s);
  expect(await said("show", "99")).toContain("Nothing has been heard on #99");
  expect(await said("attach", "1")).toContain("has no tab");

  const { id } = JSON.parse(await said("tickets", "--json"))[0];
  expect(await said("ticket", "retry", id.slice(0, 8))).toContain("runs again");
  await expect.poll(() => hang.reached).toBe(1);
  const metrics = `http://${readFileSync(join(stage.state, "config.env"), "utf8").match(/METRICS_LISTEN="(.*)"/)[1]}`;
  expect(await (await fetch(`${metrics}/metrics`)).text()).toContain('superagent_tickets{status="running"} 1');
  expect(
    await Promise.all(
      ["livez", "healthz", "api/state"].map(async (path) => (await fetch(`${metrics}/${path}`)).status),
    ),
  ).toEqual([200, 200, 404]);
  await said("ticket", "stop", "acme/widgets#1");
  await stage.notice(1, /Stopped from the command line/);
  expect(
    (await said("logs", "--json", "-n", "100"))
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toContainEqual(expect.objectContaining({ event: "eval.decided", reason: "It asks for nothing." }));
  expect(await said("panel")).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#key=\w+\n$/);
  expect(await stage.cli("submit", "work")).toMatchObject({ code: 64 });
  expect(await said("--get-yargs-completions", "superagent", "ti")).toContain("tickets");

  const files = ["relay/owner.key", "remote/one/checkpoint.json", "repos/acme/other.toml"];
  for (const name of files) {
    mkdirSync(join(stage.state, name, ".."), { recursive: true });
    writeFileSync(join(stage.state, name), name);
  }
  await said("backup", "copy");
  expect(files.map((name) => readFileSync(join(stage.directory, "copy", name), "utf8"))).toEqual(files);
  const restored = await run(process.execPath, [cli, "tickets", "--json"], {
    env: { PI_SUPERAGENT_STATE: join(stage.directory, "copy") },
  });
  expect(JSON.parse(restored.stdout)).toMatchObject([{ id, ended: "stopped" }]);
});

test("doctor names the repository's rules that would refuse a push, with their fixes", async () => {
  const stage = await setStage();
  stage.repo.rules = [
    { type: "required_signatures" },
    { type: "branch_name_pattern", parameters: { operator: "starts_with", pattern: "feature/" } },
  ];
  const { code, stdout } = await stage.cli("doctor", "--json");
  const { results } = JSON.parse(stdout);
  expect([code, results.map(({ part, ok }) => `${part}: ${ok}`)]).toEqual([
    3,
    [
      "settings: true",
      "store: true",
      "GitHub: true",
      "acme/widgets: false",
      "agent: true",
      "network: true",
      "limits: true",
      "disk: true",
      "model: true",
      "key: true",
      "cost: true",
      "workers: true",
    ],
  ]);
  expect(JSON.stringify(results[3].problems)).toMatch(/signed commits.*bypass.*refuses branch names.*BRANCH_PREFIX/);
});

describeWith([needs.agents, needs.sandbox], "a new user", () => {
  test("init finds the repository, gh's login and the agent; then doctor and start lead to a first ticket", async () => {
    const stage = await setStage({ agent: "pi", cues: [[/The task/, ready("Done.")]] });
    const { repo, github, directory } = stage;
    rmSync(stage.state, { recursive: true });
    for (let count = 0; count < 20; count++) repo.openIssue("maintainer", "A backlog note");
    fakeProgram(stage, "gh", `[ "$1 $2" = "auth token" ] && echo ${github.token("maintainer")}`);
    await run("sh", ["-c", `git init -q && git remote add origin ${github.url}/acme/widgets.git`], { cwd: directory });
    stage.env.PI_SUPERAGENT_PANEL_PORT = "0";

    expect(await stage.cli("init")).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(
        /acme\/widgets, as maintainer.*will not notify you.*\/agent.*pi starts inside the sandbox/s,
      ),
    });
    expect(await stage.cli("init")).toMatchObject({ code: 1, stderr: expect.stringContaining("--force") });
    expect(await stage.cli("doctor")).toMatchObject({ code: 0 });
    await stage.start();
    repo.openIssue("maintainer", "Another note");
    repo.openIssue("maintainer", "The task", "/agent do it");
    expect(await stage.notice(22, /Done/)).toContain("🤖");
    expect(stage.tickets()).toHaveLength(1);
  });

  test("under another version of Node than it was installed with, commands say so and what to do", async () => {
    const stage = await setStage();
    await stage.start();
    const preload = join(stage.directory, "other-node.cjs");
    writeFileSync(preload, 'process.dlopen = () => { throw new Error("using\\nNODE_MODULE_VERSION 115."); };');
    for (const command of ["status", "tickets", "start", "demo"])
      expect(await run(process.execPath, ["--require", preload, cli, command], { env: stage.env })).toMatchObject({
        code: 1,
        stderr: expect.stringMatching(/^[^\n]*another version of Node.*install it again[^\n]*\n$/),
      });
  });

  test("the demo lets a real agent work on a request of the user's own", async () => {
    const stage = await setStage({
      agent: "pi",
      cues: [[/Say goodbye/, { bash: "echo // bye >> greet.js; git commit -qam Bye" }, ready("Added.")]],
    });
    rmSync(stage.state, { recursive: true });
    const demo = await stage.cli("demo", "--agent", "pi", "Say goodbye");
    expect(demo.stdout).not.toContain("not verified");
    expect(demo).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/Ready for review.*\+\/\/ bye/s),
    });
    expect(existsSync(stage.state)).toBe(false);
  });

  test("login runs the agent's own sign-in inside the sandbox, with the agents' own settings folder", async () => {
    const stage = await setStage({ agent: "pi" });
    fakeProgram(
      stage,
      "pi",
      `echo '{"a":{"type":"oauth"}}' > "$PI_CODING_AGENT_DIR/auth.json"; ! cat ${stage.tokenFile}`,
    );
    expect([
      (await stage.cli("login")).code,
      readFileSync(join(stage.state, "agents/logins/.pi/agent/auth.json"), "utf8"),
    ]).toEqual([0, '{"a":{"type":"oauth"}}\n']);
  });
});

describeWith(needProgram(["systemd-analyze", "--version"], "sudo apt install systemd"), "the user job", () => {
  test("systemd accepts its units; its command respects the stop marker, with a PATH that works; uninstall removes it", async () => {
    const stage = await setStage();
    fakeProgram(stage, "systemctl", `echo "$*" >> ${stage.directory}/calls`);
    expect((await stage.cli("service", "install")).code).toBe(0);
    const folder = join(stage.home, ".config/systemd/user");
    expect(
      await run("systemd-analyze", ["verify", ...readdirSync(folder).map((name) => join(folder, name))]),
    ).toMatchObject({ code: 0, output: "" });
    const unit = readFileSync(join(folder, "superagent.service"), "utf8");
    const job = `${[...unit.matchAll(/^Environment=(.*)$/gm)].map(([, pair]) => pair).join(" ")} ${/^ExecStart=(.*)$/m.exec(unit)[1]}`;
    for (const status of [0, 1]) {
      // systemd gives each job a HOME.
      await run("sh", ["-c", `env -i HOME=${stage.home} ${job}`]);
      expect((await stage.cli("status")).code).toBe(status);
      await stage.cli("stop");
    }
    await stage.cli("service", "uninstall");
    expect([readdirSync(folder), readFileSync(join(stage.directory, "calls"), "utf8")]).toEqual([
      [],
      expect.stringMatching(/enable --now superagent\.timer\n.*disable --now/),
    ]);
  });
});

test("launchd's job keeps odd paths as text", () => {
  const { files } = describeJob("darwin", { HOME: "/Users/a&b", PATH: ".:/opt/<bin>" }, ["/node", "/cli.js"]);
  expect(files["/Users/a&b/Library/LaunchAgents/superagent.plist"]).toMatch(
    /--unless-stopped.*<string>\/opt\/&lt;bin>:\/<\/string>.*a&amp;b/s,
  );
});
