import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { Checkout } from "@superagent/engine";

const FETCH = `
git init --quiet --bare --template= "$0"; cd "$0"
[ $# -gt 0 ] || exit 0
git fetch --quiet --no-tags origin "$@"
for tip; do git update-ref "refs/heads/$tip-tip" "$tip"; done
if git grep -q filter=lfs "$@" -- ':(glob)**/.gitattributes'; then git lfs fetch origin "$@"; fi`;

/** Fetches a checkout's tips into a mirror on this machine. The token is in git's environment only, and only meanwhile. */
export async function fetchMirror(
  checkout: Checkout,
  mirror: string,
  token: string | null | undefined,
  env: Record<string, string>,
  signal: AbortSignal,
): Promise<Checkout> {
  const { cloneUrl, baseTip, branchTip, repoName } = checkout;
  const settings = [
    ["remote.origin.url", cloneUrl],
    ["lfs.url", `${cloneUrl}/info/lfs`],
    ["gc.auto", "0"],
    ["http.lowSpeedLimit", "100"],
    ["http.lowSpeedTime", "120"],
  ];
  if (token)
    settings.push([
      `http.${new URL(cloneUrl).origin}/.extraHeader`,
      `Authorization: Basic ${btoa(`x-access-token:${token}`)}`,
    ]);
  const variables = Object.fromEntries(
    settings.flatMap(([key, value], n) => [
      [`GIT_CONFIG_KEY_${n}`, key],
      [`GIT_CONFIG_VALUE_${n}`, value],
    ]),
  );
  const tips = [baseTip, branchTip].filter((tip) => tip !== null);
  await promisify(execFile)("sh", ["-ec", FETCH, mirror, ...tips], {
    signal,
    env: { ...env, ...variables, GIT_CONFIG_COUNT: String(settings.length), GIT_TERMINAL_PROMPT: "0" },
  }).catch(({ stderr = "" }: { stderr?: string }) => {
    const fix =
      /could not read Username/.test(stderr) && !token
        ? " For a private repository, use a GitHub App, or put a read-only token in CLONE_TOKEN_FILE."
        : "";
    throw new Error(`The worker cannot fetch ${repoName}: ${stderr.trim().slice(-1000)}${fix}`);
  });
  return { ...checkout, mirror, submodules: [] };
}
