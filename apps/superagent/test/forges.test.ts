import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryDirectory } from "../../../test/support/tools.ts";
import { buildForges } from "../src/router/forges.ts";
import { splitAddress } from "../src/settings/gitea-host.ts";
import { loadConfiguration } from "../src/settings/load.ts";

test("S-97 a remote worker gets the token of its own repository's forge, though both have that name", async () => {
  const directory = temporaryDirectory();
  const files = ["GITHUB_TOKEN", "GITEA_TOKEN", "CLONE_TOKEN", "GITEA_CLONE_TOKEN"].map((name) => {
    writeFileSync(join(directory, name), `dummy-${name}`);
    return `${name}_FILE=${join(directory, name)}`;
  });
  const servers = ["GITHUB_API_URL=http://127.0.0.1:1", "GITEA_URL=http://127.0.0.1:1/gitea/"];
  const lines = [...files, ...servers, "GITHUB_REPO=a/b", "GITEA_REPO=a/b"].map((line) => `PI_SUPERAGENT_${line}`);
  const forges = buildForges(loadConfiguration({ HOME: directory }, lines.join("\n")), () => []);
  expect(forges.feeds).toEqual(["a/b", "a/b on Gitea"]);
  const tokens = await Promise.all(["7", "gitea-7-x", undefined].map((id) => forges.cloneToken("a/b", id)));
  expect(tokens).toEqual(["dummy-CLONE_TOKEN", "dummy-GITEA_CLONE_TOKEN", null]);
});

test("GITEA_REPO takes addresses on a server that lives under a path", () => {
  const site = "https://example.com/tools/git";
  const lines = [`URL=${site}/`, `REPO=${site}/a/b.git,${site}/a/c/issues,a/d`, "TOKEN_FILE=token"];
  const text = lines.map((line) => `PI_SUPERAGENT_GITEA_${line}`).join("\n");
  expect(loadConfiguration({ HOME: temporaryDirectory() }, text).settings.GITEA_REPO).toEqual(["a/b", "a/c", "a/d"]);
});

test.each([
  ["https://git.example.com/a/b.git", "https://git.example.com"],
  ["https://example.com/gitea/a/b/issues/3", "https://example.com/gitea"],
  ["git@git.example.com:a/b.git", "https://git.example.com"],
  ["ssh://git@git.example.com:2222/a/b.git", "https://git.example.com"],
])("on Gitea, %s is a/b at %s", (address, url) => {
  expect(splitAddress(address)).toEqual({ url, repo: "a/b" });
});
