import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { setStage } from "../../../test/support/stage.ts";

async function problemsOf(stage) {
  const { results } = JSON.parse((await stage.cli("doctor", "--json")).stdout);
  return results.flatMap(({ problems = [] }) => problems.map(({ problem, fix }) => `${problem} ${fix}`));
}

test("S-60 doctor tries each right of the token, writes nothing, and reads the base's rules", async () => {
  const stage = await setStage({ credential: "fine-grained" });
  expect(await problemsOf(stage)).toEqual([]);

  const rights = { contents: "read", pull_requests: "read", statuses: "read" };
  writeFileSync(stage.tokenFile, stage.github.token("robot", { kind: "fine-grained", rights }));
  stage.repo.branchRules.set("main", [{ type: "required_signatures" }, { type: "pull_request" }]);
  expect(await problemsOf(stage)).toEqual(
    [
      /cannot read issues or write to issues.*"Issues: read and write"/,
      /cannot open pull requests.*"Pull requests: read and write"/,
      /cannot read workflow runs.*"Actions: read"/,
      /cannot push.*"Contents: read and write"/,
      /requires signed commits on main/,
    ].map((problem) => expect.stringMatching(problem)),
  );
  expect(stage.repo.items).toEqual([]);
});

test("S-60 doctor names the right that an App lacks", async () => {
  const stage = await setStage({ credential: "app" });
  const rights = { contents: "write", issues: "write", pull_requests: "write", actions: "read", statuses: "read" };
  writeFileSync(stage.tokenFile, stage.github.createApp("robot", rights).privateKey);
  expect(await problemsOf(stage)).toEqual([expect.stringMatching(/cannot read check runs.*"Checks: read"/)]);
});
