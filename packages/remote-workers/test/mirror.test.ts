import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { setWorkshop, signal } from "../../../test/support/workshop.ts";
import { fetchMirror } from "../src/harness/mirror.ts";

test("S-36 a remote worker's mirror has every branch and tag, and a tip that has left its branch since", async () => {
  const { repo, fetch, directory, token, env } = await setWorkshop();
  repo.git.run("tag", "v1", repo.git.commit("topic", { "topic.txt": "" }));
  repo.git.commit("main", { "removed.txt": "" });
  const checkout = await fetch();
  repo.git.run("update-ref", "refs/heads/main", "main^");
  const mirror = join(directory, "remote.git");
  await expect(fetchMirror(checkout, mirror, null, env, signal)).rejects.toThrow("CLONE_TOKEN_FILE");

  await fetchMirror(checkout, mirror, token, env, signal);
  const git = (...args) => execFileSync("git", ["--git-dir", mirror, ...args], { encoding: "utf8" });
  expect([git("for-each-ref", "--format=%(refname:short)"), git("cat-file", "-t", checkout.baseTip)]).toEqual([
    "main\ntopic\nv1\n",
    "commit\n",
  ]);
});
