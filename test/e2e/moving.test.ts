/** A `config.env` from pi-superagent, with the built program. */
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { surprisesIn } from "../../apps/superagent/src/doctor/surprises.ts";
import { loadConfiguration } from "../../apps/superagent/src/settings/load.ts";
import { play } from "../../packages/testkit/src/index.ts";
import { describeWith } from "../support/needs.ts";
import { ready, setStage } from "../support/stage.ts";
import { needs, temporaryDirectory } from "../support/tools.ts";

function write(file, text) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text, { mode: 0o755 });
}

test("doctor names the settings that meant something else there, and still passes", async () => {
  const settings = {
    PREPARE: "git clone git@github.com:acme/widgets . && npm ci",
    BLOCKED: "gh,ssh",
    ALLOWED: "team-*",
  };
  const { code, stdout } = await (await setStage({ settings })).cli("doctor");
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(/! PREPARE makes a checkout.*\n! BLOCKED does not turn.*\n! ALLOWED has team-\*/),
  ]);
});

test("pi's own MCP servers and skills are named where workers lack them, and ordinary settings are not", () => {
  const HOME = temporaryDirectory();
  const settings = {
    GITHUB_REPO: "a/b",
    PREPARE: "git submodule update && npm ci",
    BLOCKED: "gh release",
    ALLOWED: "ada",
  };
  const env = Object.fromEntries(Object.entries(settings).map(([name, value]) => [`PI_SUPERAGENT_${name}`, value]));
  const surprises = (more = {}) => surprisesIn(loadConfiguration({ HOME, ...env, ...more }));
  expect(surprises()).toEqual([]);
  write(join(HOME, ".pi/agent/mcp.json"), "{}");
  expect(surprises()).toEqual([expect.stringContaining("MCP servers")]);
  write(join(HOME, ".pi/agent/skills/a/SKILL.md"), "");
  expect(surprises()).toContainEqual(expect.stringMatching(/skills in .* SKILLS/));
  expect(surprises({ PI_SUPERAGENT_SKILLS: "~/.pi/agent/skills" })).toHaveLength(1);
  expect(surprises({ PI_SUPERAGENT_SKILLS: "~/.pi/agent/skills", PI_SUPERAGENT_AGENT: "codex" })).toEqual([]);
});

test("S-20 PREPARE is told the ticket and its workspace", async () => {
  const stage = await setStage({
    settings: { PREPARE: 'echo "$PI_SUPERAGENT_TICKET" > "$PI_SUPERAGENT_DIR/.git/ticket"' },
  });
  stage.model.script = play([
    [/The task/, { bash: "cat .git/ticket" }, ({ messages }) => ready(`Got ${messages.at(-1).text}`)],
  ]);
  await stage.start();
  stage.repo.openIssue("maintainer", "The task");
  expect(await stage.notice(1, /^Got|could not start/)).toContain(`Got ${stage.ticket().id}`);
});

describeWith([needs.agents, needs.sandbox], "the operator's skills", () => {
  test("S-30 pi gets those that SKILLS names, linked ones too, and can neither change them nor see others", async () => {
    const stage = await setStage({ agent: "pi", settings: { SKILLS: "~/skills" } });
    const skill = (folder, name) =>
      write(join(stage.home, folder, "SKILL.md"), `---\nname: ${name}\ndescription: About ${name}.\n---\n`);
    expect(await stage.cli("doctor")).toMatchObject({
      code: 3,
      stdout: expect.stringMatching(/SKILLS names .* does not exist/),
    });
    skill("skills/team/release", "release-notes");
    skill("dotfiles/lint", "linked-lint");
    skill(".pi/agent/skills/private", "never-named");
    symlinkSync(join(stage.home, "dotfiles/lint"), join(stage.home, "skills/lint"));
    write(join(stage.home, "dotfiles/lint/run"), "#!/bin/sh\necho linted\n");
    write(join(stage.home, "skills/diary.txt"), "private");
    const bash = `cd ${stage.home}; dotfiles/lint/run; touch dotfiles/lint/x 2>/dev/null || echo read-only; test -e skills/diary.txt || echo hidden`;
    stage.model.script = play([[/The task/, { bash }, ({ messages }) => ready(`Got ${messages.at(-1).text}`)]]);
    await stage.start();
    stage.repo.openIssue("maintainer", "The task");
    expect(await stage.notice(1, /^Got/)).toMatch(/linted\s+read-only\s+hidden/);
    const [judge, worker] = [0, -1].map((index) =>
      JSON.stringify(
        stage.model.requests.filter(({ messages }) => JSON.stringify(messages).includes("The task")).at(index),
      ),
    );
    const names = ["release-notes", "linked-lint", "never-named"];
    expect([judge, worker].map((request) => names.filter((name) => request.includes(name)))).toEqual([
      [],
      names.slice(0, 2),
    ]);
  });
});
