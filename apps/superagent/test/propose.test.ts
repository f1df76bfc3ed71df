import { expect, test } from "vitest";
import { parseSettingsFile } from "../../../packages/engine/src/index.ts";
import { describeWith } from "../../../test/support/needs.ts";
import { npmProject } from "../../../test/support/npm-project.ts";
import { setStage } from "../../../test/support/stage.ts";
import { needs } from "../../../test/support/tools.ts";
import { proposeSettings } from "../src/settings/propose.ts";

const scripts = (all) => JSON.stringify({ scripts: all });

test.each([
  [
    { "package.json": `\ufeff${scripts({ test: "a", build: "b" })}`, "pnpm-lock.yaml": "" },
    "pnpm install --frozen-lockfile",
    "pnpm run build && pnpm test",
  ],
  [
    { "package.json": scripts({ test: "a" }), "yarn.lock": "", ".yarnrc.yml": "" },
    "yarn install --immutable",
    "yarn test",
  ],
  [
    { "package.json": scripts({ test: 'echo "Error: no test specified" && exit 1' }) },
    "npm install --no-package-lock",
    undefined,
  ],
  [{ "uv.lock": 'name = "pytest"' }, "uv sync --locked", "uv run pytest"],
  [{ "poetry.lock": "" }, "POETRY_VIRTUALENVS_IN_PROJECT=true poetry install", "poetry run python -m unittest"],
  [
    { "Cargo.toml": "", "Cargo.lock": "", "go.mod": "" },
    "cargo fetch --locked && go mod download",
    "cargo test --locked && go test ./...",
  ],
])("S-70 a proposal follows the lockfiles and scripts, and has no mistake (%#)", (files, prepare, verify) => {
  const { settings, mistakes } = parseSettingsFile(
    proposeSettings({ has: (name) => name in files, read: (name) => files[name] }),
    "",
  );
  expect([settings.prepare, settings.verify, settings.self_review, mistakes]).toEqual([prepare, verify, true, []]);
});

test("S-73 a schema from which the install generates code is one of its inputs", () => {
  const manifest = JSON.stringify({ dependencies: { "@prisma/client": "6" } });
  expect(proposeSettings({ has: (name) => name === "package.json", read: () => manifest })).toContain('"*.prisma"');
});

describeWith(needs.sandbox, "a new repository", () => {
  test("S-70 doctor runs what init proposes, as Windows saves it too, and shows a failure's log", async () => {
    const stage = await setStage({ repository: { files: npmProject } });
    stage.github.createRepository("acme/other", { writers: ["robot"], files: { "README.md": "" } });
    stage.configure({ GITHUB_REPO: "acme/other" });
    const [proposal] = /^prepare = [\s\S]*self_review = true$/m.exec((await stage.cli("init", "acme/widgets")).stdout);
    const saved = Buffer.from(
      `\ufeff${proposal.replace("npm ci", "npm ci --offline --no-audit").replaceAll("\n", "\r\n")}`,
      "utf16le",
    );
    stage.repo.git.commit("main", { ".superagent.toml": saved });
    expect((await stage.cli("doctor", "--verify")).stdout).toMatch(
      /acme\/other: it has no verify\n.*acme\/widgets: prepare works, and verify passes on main/,
    );

    stage.repo.git.commit("main", { "index.js": "" });
    const { code, stdout } = await stage.cli("doctor", "--verify");
    expect([code, stdout]).toEqual([
      3,
      expect.stringMatching(/On main, `verify` exited with code 1:[\s\S]*is not a function/),
    ]);
  });
});
