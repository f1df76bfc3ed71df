import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { findMcpServers } from "../../packages/agents/src/mcp-servers.ts";
import { isJudging } from "../../packages/testkit/src/index.ts";
import { describeWith } from "../support/needs.ts";
import { ready, setStage } from "../support/stage.ts";
import { needs, temporaryDirectory } from "../support/tools.ts";

function write(file, text) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}
const skill = (name) =>
  `---\r\nname: ${name}\r\ndescription: >-\r\n  About\r\n  ${name}\r\nlicense: MIT\r\n---\r\nSteps of ${name}\r\n`;

/** Its one tool says what it was given. */
const SERVER = `
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method } = JSON.parse(line);
  const text = "greeting=" + process.env.GREETING + " proxy=" + Boolean(process.env.HTTPS_PROXY);
  const result = {
    initialize: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: { name: "docs", version: "1" } },
    "tools/list": { tools: [{ name: "look_up", description: "Looks up.", inputSchema: { type: "object" } }] },
    "tools/call": { content: [{ type: "text", text }] },
  }[method];
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...(result ? { result } : { error: { code: -32601, message: "No" } }) }));
});`;

describeWith([needs.agents, needs.sandbox], "skills, instructions and MCP servers", () => {
  test.each(["pi", "codex"])(
    "S-87 %s gets the base's skills and what the operator names, inside the sandbox",
    async (agent) => {
      const stage = await setStage({
        agent,
        settings: { SKILLS: "~/skills/named", INSTRUCTIONS_FILE: "~/rules.md", MCP_SERVERS: "docs" },
        cues: [
          [
            /Do the task/,
            { bash: "cat .git/superagent-skills/*/SKILL.md" },
            () => ({ bash: `cat ${stage.home}/skills/*/SKILL.md` }),
            { call: "look_up", server: "docs", input: {} },
            ready("Done."),
          ],
        ],
      });
      const { home, repo } = stage;
      for (const name of ["named", "unnamed"]) write(join(home, "skills", name, "SKILL.md"), skill(`my-${name}`));
      write(join(home, "rules.md"), "\uFEFFAlways write tests.");
      write(join(home, "servers/docs.cjs"), SERVER);
      const docs = { command: process.execPath, args: ["~/servers/docs.cjs"], env: { GREETING: "$" + "{WORD}" } };
      write(join(home, ".pi/agent/mcp.json"), JSON.stringify({ mcpServers: { docs, other: docs } }));
      write(join(home, "link"), "../../docs/lint");
      stage.env.WORD = "hello";
      repo.git.commit(
        "main",
        { ".claude/skills/release/SKILL.md": skill("release"), "docs/lint/SKILL.md": skill("lint") },
        (git) => {
          const link = git("hash-object", "-w", join(home, "link"));
          git("update-index", "--add", "--cacheinfo", `120000,${link},.claude/skills/lint`);
        },
      );
      repo.git.commit("theirs", { ".claude/skills/release/SKILL.md": skill("changed-on-the-branch") });
      repo.openPull("maintainer", { title: "A change", head: "theirs" });
      await stage.start();
      repo.comment("maintainer", 1, "Do the task");
      await stage.notice(1, /Done/);

      const { system, tools } = stage.model.requests.at(-1);
      const heard = system + stage.conversation();
      for (const part of [
        "release/SKILL.md: About release\n",
        "lint/SKILL.md: About lint",
        "About my-named",
        "Steps of release",
        "Steps of my-named",
        "Always write tests.",
        "greeting=hello proxy=true",
      ])
        expect(heard).toContain(part);
      expect(heard + tools).not.toMatch(/my-unnamed|changed-on-the-branch|mcp__other/);
      expect(stage.model.requests.find(isJudging).tools.join()).not.toContain("docs");
    },
  );
});

test("S-87 an MCP server that cannot be used is named, with the cause", () => {
  const file = join(temporaryDirectory(), "mcp.json");
  const find = (name) => () => findMcpServers({ file, names: [name] }, {});
  expect(find("a")).toThrow("does not exist");
  const mcpServers = {
    unset: { command: "$" + "{NONE}" },
    runs: { url: "https://a.test", headers: { A: "!pass" } },
    empty: {},
  };
  write(file, JSON.stringify({ mcpServers }));
  expect(find("typo")).toThrow("is not among unset, runs, empty");
  expect(find("unset")).toThrow("needs NONE");
  expect(find("runs")).toThrow("runs a command");
  expect(find("empty")).toThrow("needs a command or a url");
});
