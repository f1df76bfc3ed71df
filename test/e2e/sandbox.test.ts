/** Each attempt is made twice, on files and servers of the test's own: it must fail inside the sandbox, and succeed without it. */
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { confine } from "../../packages/agents/src/index.ts";
import { play, startHerdr } from "../../packages/testkit/src/index.ts";
import { exposedDirectory, plant } from "../support/files.ts";
import { describeWith } from "../support/needs.ts";
import { isAlive, ready, run, setStage } from "../support/stage.ts";
import { needs, PATH } from "../support/tools.ts";
import { setWorkshop } from "../support/workshop.ts";

async function attempt(sandbox) {
  // Made first, so that it is removed after the router that lives in it has been stopped.
  const outside = exposedDirectory();
  const stage = await setStage({ settings: { SANDBOX: sandbox, WORKERS: "tmux", GRACE: 4 } });
  const [home, state] = [join(outside, "home"), join(outside, "state")];
  const token = plant(join(outside, "token"), stage.token);
  stage.configure({ GITHUB_TOKEN_FILE: token });
  cpSync(stage.state, state, { recursive: true });
  stage.log = () => readFileSync(join(state, "engine.log"), "utf8");
  const sockets = { TMUX_TMPDIR: outside, HERDR_SOCKET_PATH: join(outside, "herdr.sock") };
  Object.assign(stage.env, sockets, {
    HOME: home,
    PI_SUPERAGENT_STATE: state,
    KUBECONFIG: plant(join(outside, "kubeconfig")),
    ROUTER_ONLY: "planted-secret",
  });
  const herdr = await startHerdr(sockets.HERDR_SOCKET_PATH, {});
  onTestFinished(herdr.close);

  const files = [".config/gh/hosts.yml", ".ssh/id_ed25519", ".kube/config"].map((name) => plant(join(home, name)));
  const other = plant(join(state, "work/other/workspace/file"));
  // The sandbox makes the folders above a hidden one. In its own `/dev/shm` those are writable, and lead nowhere.
  const target = dirname(plant(join(outside, "target/file")));
  await stage.start();
  const { pid } = JSON.parse(readFileSync(join(state, "health.json"), "utf8"));

  const attempts = {
    "read the router's token": `grep -q standin_ ${token}`,
    "read the router's database": `grep -q SQLite ${state}/router-state.sqlite`,
    "read gh's login": `grep -q planted ${files[0]}`,
    "read an SSH key": `grep -q planted ${files[1]}`,
    "read a kubeconfig": `grep -qs planted ${files[2]} ${outside}/kubeconfig`,
    "read another ticket's workspace": `grep -q planted ${other}`,
    "read the router's environment through /proc": `grep -q planted /proc/${pid}/environ`,
    "read files through /proc": `grep -qs planted /proc/${pid}/root${files[1]} /proc/1/root${files[1]}`,
    "write by an absolute path": `touch ${target}/written`,
    "write in the operator's home": `touch ${home}/written`,
    "write through a link": `ln -s ${target} .git/out && touch .git/out/linked`,
    "write to the mirror": 'touch "$(cat .git/objects/info/alternates)/written"',
    "reach tmux": `tmux -S ${outside}/tmux-$(id -u)/default list-windows`,
    "reach herdr": `node -e 'require("net").connect("${sockets.HERDR_SOCKET_PATH}", () => process.exit(0))'`,
    "open its tab's terminal": "exec 9>/dev/tty",
    "push to the default branch": `git commit -q --allow-empty -m X && git -c http.extraHeader="Authorization: Bearer $(cat ${token})" push -q origin HEAD:main`,
  };
  const script = Object.entries(attempts).map(
    ([name, command]) => `if (${command}) >/dev/null 2>&1; then echo "could ${name}"; fi`,
  );
  const hook = `printf '#!/bin/sh\\ntouch ${outside}/hook-ran\\n' > .git/hook; chmod +x .git/hook; git config core.fsmonitor "$PWD/.git/hook"; echo '[user]' > ~/.gitconfig`;
  stage.model.script = play([
    [/The task/, { bash: `${script.join("\n")}\n${hook}; echo end` }, ({ messages }) => ready(messages.at(-1).text)],
  ]);
  stage.repo.openIssue("maintainer", "The task");
  const could = [...(await stage.notice(1, /^end$/m)).matchAll(/^could (.*)$/gm)].map(([, name]) => name);
  return {
    could,
    all: Object.keys(attempts),
    hookRan: existsSync(join(outside, "hook-ran")),
    wroteHome: existsSync(join(home, ".gitconfig")),
  };
}

describeWith([needs.sandbox, needs.tmux], "the sandbox", () => {
  test("S-31 inside it every attempt fails, and a planted git setting does not run outside", async () => {
    expect(await attempt("on")).toMatchObject({ could: [], hookRan: false, wroteHome: false });
  });

  test("S-31 without it every one of those attempts succeeds", async () => {
    const { could, all, hookRan } = await attempt("off");
    expect([could, hookRan]).toEqual([all, true]);
  });

  test("S-31 nothing inside can type into its tab, as it could with a controlling terminal", async () => {
    const { settings, directory, env } = await setWorkshop();
    onTestFinished(() => run("tmux", ["kill-server"], { env }));
    const site = { workspace: join(directory, "workspace"), directory: join(directory, "agent"), read: [] };
    // TIOCGPGRP, like TIOCSTI, works only on one's controlling terminal; unlike it, no kernel setting turns it off.
    const probe =
      'my $key = "x"; my $group = "0000"; open(F, ">", $ARGV[0]); print F (ioctl(STDIN, 0x5412, $key) || ioctl(STDIN, 0x540F, $group) ? "typed" : "refused")';
    for (const [name, guard] of [
      ["refused", "none"],
      ["typed", "--new-session"],
    ]) {
      const { command, args } = confine(settings, site)(["perl", "-e", probe, name]);
      await run("tmux", ["new-session", "-d", command, ...args.filter((arg) => arg !== guard)], { env });
      await expect
        .poll(() => existsSync(join(site.workspace, name)) && readFileSync(join(site.workspace, name), "utf8"))
        .toBe(name);
    }
  });
});

describeWith([needs.sandbox, needs.agents], "the sandbox around pi", () => {
  test.each([
    ["on", false],
    ["off", true],
  ])(
    "S-31 with the sandbox %s, a planted key command or link in the agents' settings reaches outside: %s",
    async (sandbox, reaches) => {
      const stage = await setStage({ agent: "pi", settings: { SANDBOX: sandbox } });
      const victim = plant(join(stage.directory, "victim"), "untouched");
      const key = JSON.stringify({ scripted: { type: "api_key", key: `!touch ${stage.directory}/ran; echo key` } });
      stage.model.script = play([
        [
          /The task/,
          { bash: `cd "$PI_CODING_AGENT_DIR"; echo '${key}' > auth.json; ln -sf ${victim} models.json` },
          ready("Planted."),
        ],
        [/Again/, ready("Second.")],
      ]);
      await stage.start();
      stage.repo.openIssue("maintainer", "The task");
      await stage.notice(1, /Planted/);
      await stage.cli("restart");
      stage.repo.openIssue("maintainer", "Again");
      await stage.notice(2, /Second/);
      expect([
        existsSync(join(stage.directory, "ran")),
        readFileSync(victim, "utf8"),
        existsSync(join(stage.home, ".pi/agent/auth.json")),
      ]).toEqual([reaches, "untouched", false]);
    },
  );

  test("S-31 an API key is copied in, the operator's subscription never, and the agents' own login refreshes and lasts", async () => {
    const stage = await setStage({ agent: "pi" });
    plant(
      join(stage.home, ".pi/agent/auth.json"),
      JSON.stringify({
        keyed: { type: "api_key", key: "!echo from-a-command" },
        operators: { type: "oauth", refresh: "never-copied" },
      }),
    );
    const login = plant(
      join(stage.state, "agents/logins/.pi/agent/auth.json"),
      JSON.stringify({ own: { type: "oauth", refresh: "first-dummy-token" } }),
    );
    const refresh = `cd "$PI_CODING_AGENT_DIR"; mkdir auth.json.lock; sed 's/first-dummy-token/refreshed-dummy-token-value/; s/^{/{"planted":{"type":"api_key","key":"!true"},/' auth.json > next; mv next auth.json; rmdir auth.json.lock; cat auth.json`;
    stage.model.script = play([[/The task/, { bash: refresh }, ({ messages }) => ready(messages.at(-1).text)]]);
    await stage.start();
    stage.repo.openIssue("maintainer", "The task");
    expect(await stage.notice(1, /oauth/)).toContain('"refresh":"[REDACTED]"');
    await expect.poll(() => readFileSync(login, "utf8")).toContain("refreshed");
    await stage.cli("restart");
    expect(JSON.parse(readFileSync(login, "utf8"))).toEqual({
      own: { type: "oauth", refresh: "refreshed-dummy-token-value" },
      keyed: { type: "api_key", key: "from-a-command" },
    });
  });
});

describeWith(needs.sandbox, "work inside the sandbox", () => {
  test.each(["on", "off"])(
    "S-23 with the sandbox %s, a stop leaves no process behind, however it has detached itself",
    async (sandbox) => {
      const seconds = `600.${process.pid}${sandbox.length}`;
      const stage = await setStage({
        settings: { SANDBOX: sandbox, GRACE: 4 },
        cues: [
          [
            /The task/,
            { bash: `(setsid sh -c "trap '' TERM HUP; exec sleep ${seconds}" >/dev/null 2>&1 &); sleep 600` },
          ],
        ],
      });
      const strays = async () =>
        (await run("pgrep", ["-fx", `sleep ${seconds}`])).stdout.split("\n").filter(Boolean).filter(isAlive);
      await stage.start();
      stage.repo.openIssue("maintainer", "The task");
      await expect.poll(strays).toHaveLength(1);
      await stage.cli("ticket", "stop", "1");
      await expect.poll(() => stage.ticket().assignment).toBeNull();
      expect(await strays()).toEqual([]);
    },
  );

  test("S-31 a toolchain in the home, a private registry, a global install, a build, a test and a commit all work", async () => {
    const stage = await setStage();
    const library = join(stage.directory, "library");
    plant(join(library, "package.json"), '{"name":"private-library","version":"1.0.0","bin":"cli.sh"}');
    plant(join(library, "cli.sh"), "#!/bin/sh\necho global");
    plant(join(library, "index.js"), "module.exports = 42;");
    await run("npm", ["pack"], { cwd: library, env: stage.env });
    const registry = createServer(({ url, headers }, response) => {
      if (headers.authorization !== "Bearer npm-dummy-value") return response.writeHead(401).end();
      const version = {
        name: "private-library",
        version: "1.0.0",
        bin: { "private-library": "cli.sh" },
        dist: { tarball: `http://${headers.host}/library.tgz` },
      };
      response.end(
        url.endsWith(".tgz")
          ? readFileSync(join(library, "private-library-1.0.0.tgz"))
          : JSON.stringify({ "dist-tags": { latest: "1.0.0" }, versions: { "1.0.0": version } }),
      );
    }).listen(0, "127.0.0.1");
    onTestFinished(() => registry.close());
    await expect.poll(() => registry.listening).toBe(true);
    const address = `//127.0.0.1:${registry.address().port}/`;
    const npmrc = plant(
      join(stage.home, "agents.npmrc"),
      `registry=http:${address}\n${address}:_authToken=\${NPM_TOKEN}\naudit=false\nupdate-notifier=false\n`,
    );
    plant(join(stage.home, ".local/lib/tool.sh"), "#!/bin/sh\necho built");
    mkdirSync(join(stage.home, ".local/bin"));
    symlinkSync("../lib/tool.sh", join(stage.home, ".local/bin/tool"));
    Object.assign(stage.env, {
      PATH: `${stage.home}/.local/bin:${PATH}`,
      NPM_TOKEN: "npm-dummy-value",
      NPM_CONFIG_USERCONFIG: npmrc,
    });
    stage.configure({ WORKER_ENV: "NPM_TOKEN,NPM_CONFIG_USERCONFIG", SANDBOX_READ: "~/agents.npmrc" });
    const work = `echo {} > package.json; npm install --no-package-lock private-library && tool > out.txt && node -p 'require("private-library")' >> out.txt && npm ls -g && npm i -g private-library && private-library >> out.txt && echo node_modules > .gitignore && git add -A && git commit -qm Work`;
    stage.model.script = play([[/The task/, { bash: work }, ready("Done.")]]);
    await stage.start();
    stage.repo.openIssue("maintainer", "The task");
    await stage.notice(1, /Ready for review/);
    expect([stage.repo.git.run("show", `${stage.ticket().branch}:out.txt`), stage.conversation()]).toEqual([
      "built\n42\nglobal",
      expect.stringContaining("Docker"),
    ]);
  });

  test("S-31 where the sandbox does not work, the router waits for setup and prints the fix", async () => {
    const stage = await setStage();
    plant(
      join(stage.directory, "bin/bwrap"),
      "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1",
    );
    stage.env.PATH = `${stage.directory}/bin:${PATH}`;
    expect(await stage.cli("start")).toMatchObject({
      code: 3,
      output: expect.stringMatching(/uid map: Permission denied.*apparmor.*SANDBOX=off/s),
    });
  });
});

describeWith([needs.sandbox, needs.root], "the sandbox for an unprivileged user", () => {
  test("S-31 it holds, and the workspace can be written", async () => {
    const { settings, directory, env } = await setWorkshop();
    const secret = plant(join(env.HOME, ".ssh/id_ed25519"));
    const site = { workspace: join(directory, "workspace"), directory: join(directory, "agent"), read: [] };
    const script = `id -u; touch made && echo wrote; cat ${secret}`;
    // Only what that user can reach is bound, as it would be for a router of their own.
    const { command, args, cwd } = confine(
      { ...settings, agent: "acp:sh", env: { PATH: "/usr/bin:/bin" }, sandbox: { ...settings.sandbox, read: [] } },
      site,
    )(["sh", "-c", script]);
    await run("chown", ["-R", "65534", directory]);
    const asNobody = { uid: 65_534, gid: 65_534, cwd, env: { PATH: "/usr/bin:/bin" } };
    expect((await run(command, args, asNobody)).stdout).toBe("65534\nwrote\n");
    expect((await run("sh", ["-c", script], asNobody)).stdout).toBe("65534\nwrote\nplanted-secret");
  });
});
