import { createHash } from "node:crypto";
import { join } from "node:path";
import type { Checkout } from "@superagent/engine";
import { createBare, fetchBranchesAndTags, type Origin } from "./fetch.ts";
import { type GitContext, git } from "./run.ts";

/** Every ticket of the repository waits for this fetch, so a silent server is given up soon. */
const STALL_SECONDS = 20;

/** Mirrors the submodules that a commit names on the same forge, since those may need the router's token. */
export async function fetchSubmodules(
  mirror: GitContext,
  origin: Origin,
  tip: string,
): Promise<Checkout["submodules"]> {
  const query = ["--blob", `${tip}:.gitmodules`, "--get-regexp", "^submodule\\..*\\.url$"];
  const listing = await git(mirror, "config", ...query).catch(() => "");
  const site = new URL(origin.cloneUrl);
  const submodules: Checkout["submodules"] = [];
  for (const [, written = ""] of listing.matchAll(/\.url (.*)$/gm)) {
    const url = written.startsWith(".") ? new URL(written, `${origin.cloneUrl}/`).href : written;
    const cloneUrl = url.replace(new RegExp(`^(ssh://)?git@${site.hostname}[:/]`), `${site.origin}/`);
    if (!cloneUrl.startsWith(`${site.origin}/`)) continue;
    const name = createHash("sha256").update(cloneUrl).digest("hex").slice(0, 20);
    const repository = { ...mirror, directory: join(mirror.directory, "submodules", name) };
    await createBare(repository);
    // One that cannot be read is left to the workspace, which tells the agent.
    await fetchBranchesAndTags(repository, { ...origin, cloneUrl, stallSeconds: STALL_SECONDS }).then(
      () => submodules.push({ url, mirror: repository.directory }),
      () => mirror.signal.throwIfAborted(),
    );
  }
  return submodules;
}
