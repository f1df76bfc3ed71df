import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { setStage } from "../../../test/support/stage.ts";
import { parseConfig, withValue } from "../src/settings/config-file.ts";
import { apiUrlFor } from "../src/settings/github-host.ts";
import { loadConfiguration } from "../src/settings/load.ts";

test.each([
  ["acme/widgets", undefined],
  ["https://github.com/acme/widgets", undefined],
  ["https://www.GitHub.com/acme/widgets", undefined],
  ["ssh://git@ssh.github.com:443/acme/widgets.git", undefined],
  ["git@github.com-work:acme/widgets.git", undefined],
  ["git@work:acme/widgets.git", undefined],
  ["https://github.company.com/acme/widgets", "https://github.company.com/api/v3"],
  ["https://me:secret@github.com.example.org:8443/acme/widgets", "https://github.com.example.org:8443/api/v3"],
  ["git@github.company.com:acme/widgets.git", "https://github.company.com/api/v3"],
  ["ssh://org-1@git.company.com:2222/acme/widgets.git", "https://git.company.com/api/v3"],
  ["corp@corp.ghe.com:acme/widgets.git", "https://api.corp.ghe.com"],
  ["https://corp.ghe.com/acme/widgets", "https://api.corp.ghe.com"],
])("the API of %s is %s", (address, api) => {
  expect(apiUrlFor(address)).toBe(api);
});

test("a repository that the settings give by its web address names the server, unless they name one", () => {
  const apiFor = (text) => loadConfiguration({ HOME: "/nowhere" }, text).settings.GITHUB_API_URL;
  const repo = "PI_SUPERAGENT_GITHUB_REPO=https://github.company.com/acme/widgets\n";
  expect([apiFor(repo), apiFor(`${repo}PI_SUPERAGENT_GITHUB_API_URL=https://front.test/api`)]).toEqual([
    "https://github.company.com/api/v3",
    "https://front.test/api",
  ]);
});

test.each([
  ["", "A=a,b\n"],
  ["B=1", "B=1\nA=a,b\n"],
  ["# A=x\r\nexport A = a  # mine\r\nB=1\r\n", "# A=x\r\nexport A = a,b  # mine\r\nB=1\r\n"],
  ['A=x\nA="a\n c" # two lines\n', "A=x\nA=a,b # two lines\n"],
  ["A=\nB=1\n", "A=a,b\nB=1\n"],
])("setting a value in %j leaves the rest as it is", (before, after) => {
  const text = withValue(before, "A", "a,b");
  expect([text, parseConfig(text).values.get("A").value]).toEqual([after, "a,b"]);
});

test("init adds a repository to the settings that exist, and changes nothing for one that it cannot add", async () => {
  const stage = await setStage();
  const config = join(stage.state, "config.env");
  const before = `# Mine\n${readFileSync(config, "utf8")}API_KEY=dummy\n`;
  writeFileSync(config, before);
  const gadgets = stage.github.createRepository("acme/gadgets", { writers: ["robot"] });
  for (let count = 0; count < 20; count++) gadgets.openIssue("maintainer", "A backlog note");

  const refusals = await Promise.all(
    [["acme/missing"], ["Acme/Widgets"], ["git@github.com:acme/gadgets.git"], ["acme/gadgets", "--agent", "codex"]].map(
      async (args) => (await stage.cli("init", ...args)).stderr,
    ),
  );
  expect(refusals).toEqual(
    [/does not exist/, /lists Acme\/Widgets/, /is on api\.github\.com/, /--force/].map((text) =>
      expect.stringMatching(text),
    ),
  );
  expect(readFileSync(config, "utf8")).toBe(before);

  expect(await stage.cli("init", `${stage.github.url}/acme/gadgets`)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Added acme\/gadgets.*20 open issues.*MENTION.*restart/s),
  });
  expect(readFileSync(config, "utf8")).toBe(before.replace('"acme/widgets"', "acme/widgets,acme/gadgets"));
});
