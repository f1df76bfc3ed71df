import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { root, temporaryDirectory } from "../../../test/support/tools.ts";
import { parseConfig } from "../src/settings/config-file.ts";
import { loadConfiguration, problemsIn } from "../src/settings/load.ts";
import { configTemplate, describeSettings } from "../src/settings/template.ts";

const CLEAN =
  "PI_SUPERAGENT_GITHUB_REPO=acme/widgets\nPI_SUPERAGENT_MENTION=@agént\nPI_SUPERAGENT_GITHUB_TOKEN_FILE=/home/operator/token\n";
const state = () => join(temporaryDirectory(), "state");

function load(content, env = {}) {
  const directory = state();
  mkdirSync(directory);
  writeFileSync(join(directory, "config.env"), content);
  try {
    const { settings, warnings } = loadConfiguration({
      HOME: "/home/operator",
      PI_SUPERAGENT_STATE: directory,
      ...env,
    });
    return {
      ...settings,
      WORKTREES: null,
      warnings: warnings.map((warning) => warning.replaceAll(`${directory}/`, "")),
    };
  } catch (error) {
    return problemsIn(error).map(({ problem, fix }) => `${problem} ${fix}`.replaceAll(`${directory}/`, ""));
  }
}

test.each(
  Object.entries({
    "with CRLF and a byte-order mark": `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`,
    "with CR and no last line end": CLEAN.trim().replaceAll("\n", "\r"),
    "as UTF-16": Buffer.from(`\ufeff${CLEAN}`, "utf16le"),
    "as big-endian UTF-16": Buffer.from(`\ufeff${CLEAN}`, "utf16le").swap16(),
    "with export, quotes and comments": `# it's mine\n\n${CLEAN.replace(/^(\w+)=(.*)$/gm, 'export $1="$2" # a "note"')}`,
    "with single quotes, indents and spaces": CLEAN.replace(/^(\w+)=(.*)$/gm, "\t $1 =\u00a0'$2'  "),
    "with a comment in Latin-1": Buffer.concat([Buffer.from("# café\n", "latin1"), Buffer.from(CLEAN)]),
    "with ~": CLEAN.replace("/home/operator", "~"),
    "with $HOME": CLEAN.replace("/home/operator/token", '"$HOME/token"'),
    "with the repository's address": CLEAN.replace("acme/widgets", "https://github.com/acme/widgets/issues"),
    "with its clone address, twice": CLEAN.replace("acme/widgets", "git@github.com:acme/widgets.git, acme/widgets,"),
    "with blank values, and a line set again": `PI_SUPERAGENT_MAX_WORKERS=\nPI_SUPERAGENT_MENTION=old\n${CLEAN}`,
  }),
)("config.env reads the same %s", (_, content) => {
  expect(load(content)).toEqual(load(CLEAN));
  expect(load(CLEAN)).toMatchObject({
    GITHUB_REPO: ["acme/widgets"],
    MENTION: "@agént",
    MAX_WORKERS: 4,
    SANDBOX: true,
    BOTS: ["pi-*", "fleet-*"],
  });
});

test.each([
  ["PI_SUPERAGENT_MAX_COST=1,000", /MAX_COST \(config\.env, line 4\) cannot be "1,000"\. Make it a number above 0/],
  ["PI_SUPERAGENT_SANDBOX=maybe", /line 4.*Make it on or off/],
  ["PI_SUPERAGENT_ALLOWED=“me”", /line 4: .*curly quotes/],
  ["PI_SUPERAGENT_ALLOWED='me\nPI_SUPERAGENT_BOTS='x'", /line 4: .*quote that does not end/],
  ["PI_SUPERAGENT_MENTION=#agent", /line 4: .*# could begin a comment/],
  ["PI_SUPERAGENT_ALLOWED=@acme/maintainers", /ALLOWED \(config\.env, line 4\).*Make it logins/],
  ["PI_SUPERAGENT_ALLOWED=ada@example.test", /line 4.*Make it logins/],
  ["PI_SUPERAGENT_ALLOWED=ada|grace", /line 4.*Make it logins/],
  ["PI_SUPERAGENT_ALLOWED=[]", /line 4.*Make it logins/],
  ["PI_SUPERAGENT_ALLOWED: me", /line 4: This line is no setting/],
  ["PI_SUPERAGENT_WEBHOOK_PORT=9000", /line 4.*needs PI_SUPERAGENT_WEBHOOK_SECRET_FILE/],
  ["PI_SUPERAGENT_WORKERS=provider:kubernetes", /needs PI_SUPERAGENT_RELAY_URL/],
])("%s holds the start, naming the line and the fix", (line, message) => {
  expect(load(`${CLEAN}${line}\n`)).toEqual([expect.stringMatching(message)]);
});

test.each(['"a","b"', "'a', 'b'", "a;b", "[a, b]", '["a", "b"]', "(a b)", "@a, @b,"])(
  "S-2 the list %s holds two logins",
  (list) => {
    const settings = load(`${CLEAN}PI_SUPERAGENT_ALLOWED=${list}\nPI_SUPERAGENT_BOTS=[ci-*, renovate[bot]]\n`);
    expect(settings).toMatchObject({ ALLOWED: ["a", "b"], BOTS: ["ci-*", "renovate[bot]"] });
  },
);

test("a value in another encoding is refused rather than misread", () => {
  expect(load(Buffer.from(CLEAN, "latin1"))).toEqual([
    "config.env, line 2: This line is not UTF-8. Save the file as UTF-8.",
  ]);
});

test("the environment wins, and an unknown name draws a warning with its line and the nearest setting", () => {
  expect(
    load(`${CLEAN}PI_SUPERAGENT_MAX_WORKER=2\nALLOWED=me\nANTHROPIC_API_KEY=dummy\n`, {
      PI_SUPERAGENT_MENTION: "/agent",
    }),
  ).toMatchObject({
    MENTION: "/agent",
    warnings: [
      "PI_SUPERAGENT_MAX_WORKER (config.env, line 4) is no setting. Did you mean PI_SUPERAGENT_MAX_WORKERS?",
      "ALLOWED (config.env, line 5) is no setting. Did you mean PI_SUPERAGENT_ALLOWED?",
    ],
  });
});

test("a command that was copied with no-break spaces is the same command", () => {
  expect(load(`${CLEAN}PI_SUPERAGENT_PREPARE='npm\u00a0ci'\n`).PREPARE).toBe("npm ci");
});

test("whatever value init writes is read back, and no text makes the parser throw or lose a line's number", () => {
  const property = fc.property(fc.string({ minLength: 1 }), fc.array(fc.string()), (value, lines) => {
    const { values, mistakes } = parseConfig(configTemplate({ PREPARE: value }));
    expect([[...values].map(([name, entry]) => [name, entry.value]), mistakes]).toEqual([
      [["PI_SUPERAGENT_PREPARE", value]],
      [],
    ]);
    expect(parseConfig(`${lines.join("\n")}\nLAST=1`).values.get("LAST").line).toBe(Math.max(lines.length, 1) + 1);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("the table in docs/settings.md is the schema's (`npm test -- --update` rewrites it)", async () => {
  const file = join(root, "docs/settings.md");
  const rows = describeSettings().map(
    ({ name, fallback, meaning }) => `| \`${name}\` | ${fallback && `\`${fallback}\``} | ${meaning} |\n`,
  );
  const current = readFileSync(file, "utf8");
  const wanted = current.replace(/(?<=\| -+ \| -+ \| -+ \|\n)(\|.*\n)*/, () => rows.join(""));
  expect(wanted).toContain(rows.join(""));
  await expect(wanted).toMatchFileSnapshot(file);
});

test("S-54 a second NETWORK line does not silently replace the first", () => {
  expect(load(`${CLEAN}PI_SUPERAGENT_NETWORK=a.test\nPI_SUPERAGENT_NETWORK=b.test\n`)).toEqual([
    "config.env, line 5: PI_SUPERAGENT_NETWORK is set on line 4 too. Keep one line. For both: PI_SUPERAGENT_NETWORK=a.test,b.test",
  ]);
});
