/** One file, so that all of these share one Gitea. It lives under a path, and has short pages. */
import { afterAll, beforeAll } from "vitest";
import { startGitea } from "../support/gitea.ts";
import { describeWith } from "../support/needs.ts";
import { needs } from "../support/tools.ts";
import { describeRouter } from "./router.ts";
import { describeSource } from "./source.ts";

describeWith(needs.gitea, "on real Gitea", () => {
  let gitea;
  beforeAll(async () => {
    gitea = await startGitea({ prefix: "/tools/git", ini: "[api]\nMAX_RESPONSE_ITEMS = 10\n" });
  });
  afterAll(() => gitea?.close());
  describeSource(() => gitea);
  describeRouter(() => gitea);
});
