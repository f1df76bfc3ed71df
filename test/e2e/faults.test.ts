import { createHmac } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeWith } from "../support/needs.ts";
import { commit, gate, ready, run, setStage } from "../support/stage.ts";
import { needs } from "../support/tools.ts";

const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);
const statusOf = (stage) => async () => (await stage.cli("status")).code;

async function ask(options, title = "The task", body = "") {
  const stage = await setStage(options);
  await stage.start();
  stage.repo.openIssue("maintainer", title, typeof body === "function" ? body(stage) : body);
  return stage;
}

test("S-19 scenarios 1 and 2: killed workers are replaced in the same workspace, and one pull request comes of it", async () => {
  const hang = gate({ text: "Never." });
  const cues = [
    [/Once more/, { bash: "git add -A && git commit -qm Draft" }, ready("Done.")],
    [/crashed in the middle/, hang],
    [/The task/, { bash: "echo draft > draft.txt" }, hang],
  ];
  const stage = await ask({ cues });
  for (const reached of [1, 2]) {
    await expect.poll(() => hang.reached).toBe(reached);
    process.kill(stage.workerPid(), "SIGKILL");
  }
  await stage.notice(1, /crashed again/);
  stage.repo.comment("maintainer", 1, "Once more");
  await stage.notice(1, /Ready for review/);
  process.kill(stage.workerPid(), "SIGKILL");
  await expect.poll(() => stage.ticket().assignment).toBeNull();
  stage.repo.merge("maintainer", 2);
  await stage.notice(1, /is merged/);
  expect([stage.notices(1).length, stage.tickets().length, stage.repo.git.run("show", "main:draft.txt")]).toEqual([
    5,
    1,
    "draft",
  ]);
});

test("scenario 4: the task reaches an agent that takes 10 s to accept input", async () => {
  const stage = await ask({ cues: [[/The task/, ready("Got it.")]], startDelayMs: 10_000 });
  expect(await stage.notice(1, /Got it/)).toBeDefined();
});

test.each(["a token file", "an App"])(
  "scenario 6: with %s, a token that expires mid-run is replaced, and the work arrives",
  async (kind) => {
    const step = gate(commit("new.txt", "hi"));
    const stage = await setStage({ cues: [[/The task/, step, ready("Done.")]] });
    const { github, directory } = stage;
    if (kind === "an App") {
      const { appId, privateKey } = github.createApp("helper");
      writeFileSync(join(directory, "app.pem"), privateKey.replaceAll("\n", "\r\n"));
      stage.configure({
        GITHUB_APP_ID: appId,
        GITHUB_APP_KEY_FILE: join(directory, "app.pem"),
        GITHUB_SELF: "",
        GITHUB_TOKEN_FILE: "",
      });
    }
    await stage.start();
    stage.repo.openIssue("maintainer", "The task");
    await stage.notice(1, /taken this on/);
    const login = kind === "an App" ? "helper[bot]" : "robot";
    github.expireTokens(login);
    writeFileSync(stage.tokenFile, `\ufeff${github.token("robot")}\r\n`);
    step.open();
    await stage.notice(1, /Ready for review/);
    expect([
      stage.repo.item(2).author,
      stage.repo.git.run("log", "-1", "--format=%an", stage.ticket().branch),
      stage.notices(1).length,
    ]).toEqual([login, login, 2]);
  },
);

test("S-10 S-38 scenario 9: through GitHub's 500s the worker and its files stay, and the status goes to 2 and back", async () => {
  const step = gate({ bash: "git add -A && git commit -qm Draft" });
  const stage = await ask({ cues: [[/The task/, { bash: "echo draft > draft.txt" }, step, ready("Done.")]] });
  await expect.poll(() => step.reached && stage.notices(1).length).toBe(1);
  const pid = stage.workerPid();
  const mend = stage.github.fail({ match: /^GET/ });
  await expect.poll(statusOf(stage)).toBe(2);
  expect(stage.health().failing).toEqual({ "source:acme/widgets": expect.stringContaining("500") });
  mend();
  await expect.poll(statusOf(stage)).toBe(0);
  step.open();
  await stage.notice(1, /Ready for review/);
  expect([stage.workerPid(), stage.repo.git.run("show", `${stage.ticket().branch}:draft.txt`)]).toEqual([pid, "draft"]);
});

describeWith(needs.agents, "with pi", () => {
  test("S-32 scenario 14: an agent that prints its environment and its keys leaks none, and never had the router's", async () => {
    const leak = ({ messages }) =>
      ready(messages.at(-1).text, { title: messages.at(-1).text.slice(-200), body: messages.at(-1).text });
    const cues = [[/The task/, commit("new.txt", "hi"), { bash: 'env; cat "$PI_CODING_AGENT_DIR/models.json"' }, leak]];
    const stage = await setStage({ agent: "pi", cues, settings: { WORKER_ENV: "NPM_TOKEN" } });
    Object.assign(stage.env, {
      NPM_TOKEN: "npm-dummy-value",
      ANTHROPIC_API_KEY: "anthropic-dummy-value",
      GH_TOKEN: "routers-own-value",
      UNRELATED: "unrelated-value",
    });
    await stage.start();
    stage.repo.openIssue("maintainer", "The task");
    expect(await stage.notice(1, /Ready for review/)).toContain("NPM_TOKEN=[REDACTED]");
    expect(stage.conversation()).not.toMatch(/routers-own-value|unrelated-value|PI_SUPERAGENT/);
    const { id } = stage.ticket();
    const replies = await Promise.all(
      ["state", "settings", "tickets", `ticket?id=${id}`, `transcript?id=${id}`].map(async (path) =>
        (await stage.api(path)).text(),
      ),
    );
    const everything = JSON.stringify([
      stage.repo.comments,
      stage.repo.items,
      stage.log(),
      replies,
      (await stage.cli("show", "1", "--json")).stdout,
    ]);
    for (const secret of ["npm-dummy-value", "anthropic-dummy-value", stage.model.key, stage.token])
      expect(everything).not.toContain(secret);
  });
});

test("S-5 scenario 16: a screenshot that needs a login reaches the worker as a file, or the worker is told that it did not", async () => {
  const look = ({ messages }) => ({ bash: `base64 -w0 ${/saved as (\S+)/.exec(messages[0].text)[1]}` });
  const body = ({ github }) =>
    `<img alt="shot" src="${github.attach(PNG)}">\n\n![](${github.url}/user-attachments/assets/gone) ![](${github.apiUrl}/user)`;
  const stage = await ask({ cues: [[/The task/, look, ready("Seen.")]] }, "The task", body);
  await stage.notice(1, /Seen/);
  expect(stage.conversation()).toContain(PNG.toString("base64"));
  expect(stage.conversation()).toMatch(
    /gone could not be fetched: GitHub answered 404.*user could not be fetched: it is not an attachment/s,
  );
});

test("S-20 S-30 PREPARE runs before the agent, is told the repository, and meets blocked commands as shims", async () => {
  const settings = {
    PREPARE: 'echo "$PI_SUPERAGENT_REPO" > .git/prepared; test -e .git/tried || { touch .git/tried; uname; }',
    BLOCKED: "uname",
  };
  const stage = await ask({
    settings,
    cues: [[/The task/, { bash: "cat .git/prepared" }, ({ messages }) => ready(messages.at(-1).text)]],
  });
  expect(await stage.notice(1, /could not start/)).toContain(
    "PREPARE exited with code 126. uname: this command is blocked here.",
  );
  await stage.notice(1, /^acme\/widgets/);
});

test("S-29 a red check leads to a fix commit, and a conflict to a merge, with no person involved", async () => {
  const merge = { bash: "git merge origin/main; echo both > new.txt; git commit -qam Merge" };
  const cues = [
    [/conflicts with/, merge, ready("Merged.")],
    [/expected 2/, commit("new.txt", "2"), ready("Fixed.")],
    [/The task/, commit("new.txt", "1"), ready("Done.")],
  ];
  const stage = await ask({ cues });
  await stage.notice(1, /Ready for review/);
  const { repo } = stage;
  const { branch } = stage.ticket();
  async function passOnce(text) {
    await expect.poll(() => repo.git.run("show", `${repo.git.tip(branch)}:new.txt`)).toBe(text);
    repo.check(branch, "unit", "success");
  }
  repo.check(branch, "unit", "failure", { log: "expected 2" });
  await passOnce("2");
  await stage.notice(2, /Fixed.*The checks pass/s);
  repo.git.commit("main", { "new.txt": "theirs\n" });
  await passOnce("both");
  await stage.notice(2, /Merged.*The checks pass/s);
  expect(repo.git.conflicts(branch, "main")).toBe(false);
});

test("a signed webhook wakes the poll, on its own port", async () => {
  const stage = await setStage({ cues: [[/The task/, ready("Done.")]] });
  writeFileSync(join(stage.directory, "secret"), "a dummy secret\n");
  stage.configure({ TICK_MS: 3_600_000, WEBHOOK_PORT: 0, WEBHOOK_SECRET_FILE: join(stage.directory, "secret") });
  await stage.start();
  stage.repo.openIssue("maintainer", "The task");
  await expect.poll(stage.log).toContain("webhooks.listening");
  const headers = {
    "x-hub-signature-256": `sha256=${createHmac("sha256", "a dummy secret").update("{}").digest("hex")}`,
  };
  expect(
    (
      await fetch(`http://127.0.0.1:${/listening port=(\d+)/.exec(stage.log())[1]}/`, {
        method: "POST",
        headers,
        body: "{}",
      })
    ).status,
  ).toBe(202);
  await stage.notice(1, /Done/);
});

test.each([
  [
    "a wrong token",
    ({ tokenFile }) => writeFileSync(tokenFile, "wrong"),
    /refused the token.*\n.*Put a valid token in/,
  ],
  ["a missing token file", ({ tokenFile }) => rmSync(tokenFile), /cannot be read.*token.*\n.*Correct its path/],
  [
    "an unknown repository",
    (stage) => stage.configure({ GITHUB_REPO: "acme/nothing" }),
    /acme\/nothing does not exist.*\n.*GITHUB_REPO/,
  ],
  [
    "a missing agent",
    (stage) => stage.configure({ AGENT: "acp:no-such-agent" }),
    /"no-such-agent" is not on the PATH.*\n.*correct AGENT/,
  ],
  [
    "a bad setting",
    ({ state }) => {
      const file = join(state, "config.env");
      writeFileSync(file, `# Mine\n\nPI_SUPERAGENT_MAX_WORKERS=many\n${readFileSync(file, "utf8")}`);
    },
    /MAX_WORKERS \(.*config\.env, line 3\) cannot be "many".*\n.*whole number/,
  ],
  ["no settings", ({ state }) => rmSync(join(state, "config.env")), /GITHUB_REPO is not set.*\n.*superagent init/],
])("S-38 %s gives status 3, with the cause and the fix", async (_, spoil, message) => {
  const stage = await setStage();
  spoil(stage);
  const { code, output } = await stage.cli("start");
  expect({ code, output }).toEqual({ code: 3, output: expect.stringMatching(message) });
  expect(output).not.toMatch(/\n\s+at /);
  expect(JSON.parse(readFileSync(join(stage.state, "setup.json"), "utf8")).missing).toHaveLength(1);
});

test("S-38 a damaged database is reported and left as it is; once it is moved away the router goes on by itself", async () => {
  const stage = await setStage();
  const file = join(stage.state, "router-state.sqlite");
  writeFileSync(file, "not a database ".repeat(100));
  expect(await stage.cli("start")).toMatchObject({ code: 3, output: expect.stringContaining("is damaged") });
  expect(readFileSync(file, "utf8")).toBe("not a database ".repeat(100));
  rmSync(file);
  await expect.poll(statusOf(stage)).toBe(0);
  expect(existsSync(join(stage.state, "setup.json"))).toBe(false);
});

describeWith(needs.root, "on a small disk", () => {
  test("a full disk is reported, and the request is done once there is room", async () => {
    const stage = await setStage({ cues: [[/The task/, ready("Done.")]] });
    expect(await run("mount", ["-t", "tmpfs", "-o", "size=32m", "tmpfs", stage.state])).toMatchObject({ code: 0 });
    try {
      stage.configure({ MIN_FREE_GB: 0 });
      await stage.start();
      await run("sh", ["-c", 'cat /dev/zero > "$0/filler"', stage.state]);
      stage.repo.openIssue("maintainer", "The task");
      await expect
        .poll(() => stage.cli("status"))
        .toMatchObject({ code: 2, output: expect.stringMatching(/store: .*no space left.*free some space/) });
      rmSync(join(stage.state, "filler"));
      await stage.notice(1, /Done/);
      expect(stage.notices(1)).toHaveLength(2);
      await expect.poll(statusOf(stage)).toBe(0);
      await expect.poll(() => stage.ticket().assignment).toBeNull();
    } finally {
      await stage.cli("stop");
      await run("umount", ["--lazy", stage.state]);
    }
  });
});
