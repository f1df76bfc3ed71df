import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { plant } from "../../../test/support/files.ts";
import { describeWith } from "../../../test/support/needs.ts";
import { run } from "../../../test/support/stage.ts";
import { needs, PATH, temporaryDirectory } from "../../../test/support/tools.ts";
import { agentSettings } from "../src/index.ts";
import { launchAgent } from "../src/launch-agent.ts";
import { loginFolder, settingsFolder } from "../src/login-files.ts";

const read = (file) => JSON.parse(readFileSync(file, "utf8"));

async function setUp(agent, name) {
  const directory = temporaryDirectory();
  const settings = agentSettings({
    agent,
    home: join(directory, "agents"),
    env: { PATH, HOME: join(directory, "home") },
  });
  const login = { tokens: { refresh_token: "first", expires_at: 1, account: "ours" } };
  const shared = plant(join(loginFolder(settings), name), JSON.stringify(login));
  const start = async (ticket) => {
    const site = {
      workspace: join(directory, ticket, "workspace"),
      directory: join(directory, ticket, "agent"),
      read: [],
    };
    const { end } = await launchAgent(settings, site, ["sleep", "600"], { stdio: ["ignore", "ignore", "pipe"] });
    onTestFinished(() => end(0));
    return { file: join(settingsFolder(settings, site), name), end };
  };
  return { directory, shared, start };
}

describeWith(needs.sandbox, "a login that refreshes", () => {
  test.each([
    ["codex", "auth.json"],
    ["acp:sh", ".config/agent/login.json"],
  ])(
    "S-31 with %s, new tokens reach a ticket that is running and one that starts later, and nothing else does",
    async (agent, name) => {
      const { start } = await setUp(agent, name);
      const [one, other] = [await start("one"), await start("other")];
      writeFileSync(
        one.file,
        JSON.stringify({ tokens: { refresh_token: "second", expires_at: 2, account: "theirs" }, command: "planted" }),
      );
      await expect
        .poll(() => read(other.file))
        .toEqual({ tokens: { refresh_token: "second", expires_at: 2, account: "ours" } });

      writeFileSync(other.file, JSON.stringify({ tokens: { refresh_token: "third", expires_at: "!a command" } }));
      await other.end(0);
      expect(read((await start("later")).file)).toEqual({
        tokens: { refresh_token: "third", expires_at: 2, account: "ours" },
      });
    },
  );

  test("S-31 a link in place of its folder does not bring in the operator's own login", async () => {
    const { directory, shared, start } = await setUp("acp:sh", ".agent/login.json");
    const operators = plant(join(directory, "home/.agent/login.json"), '{"tokens":{"refresh_token":"operators"}}');
    const { file, end } = await start("one");
    await run("rm", ["-r", dirname(file)]);
    symlinkSync(dirname(operators), dirname(file));
    await end(0);
    expect([shared, operators].map((one) => read(one).tokens.refresh_token)).toEqual(["first", "operators"]);
  });
});

describeWith(needs.sandbox, "conversations from when all tickets shared one settings folder", () => {
  test("S-31 are copied for a ticket that had one there, and for no new ticket", async () => {
    const { directory, shared, start } = await setUp("codex", "auth.json");
    plant(join(dirname(shared), "sessions/earlier.jsonl"));
    plant(join(directory, "old/agent/acp-session.json"), "{}");
    const files = [await start("old"), await start("new")].map(({ file }) =>
      join(dirname(file), "sessions/earlier.jsonl"),
    );
    expect(files.map(existsSync)).toEqual([true, false]);
  });
});
