/** AO core 0.2.0 in a private home, with a private tmux server, a shim for `gh` and a scripted agent. */
import { execFileSync, fork, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { until, whenDone } from "../test/support/cleanup.ts";
import { temporaryDirectory } from "../test/support/tools.ts";

const GH = `#!/bin/sh
echo "$1 $2 $3 " >> "$HOME/gh-calls"
case "$*" in
  "issue view"*) echo "{\\"number\\":$3,\\"title\\":\\"Task\\",\\"body\\":\\"task-$3-end\\",\\"url\\":\\"u\\",\\"state\\":\\"OPEN\\",\\"labels\\":[],\\"assignees\\":[]}";;
  "pr list"*) n=$(echo "$*" | sed 's/.*--head [^0-9]*\\([0-9]*\\).*/\\1/')
    echo "[{\\"number\\":$n,\\"url\\":\\"https://github.com/acme/widgets/pull/$n\\",\\"title\\":\\"t\\",\\"headRefName\\":\\"b\\",\\"baseRefName\\":\\"main\\",\\"isDraft\\":false}]";;
  "pr checks"*) [ -e "$HOME/red-$3" ] && state=FAILURE || state=SUCCESS; echo "[{\\"name\\":\\"unit\\",\\"state\\":\\"$state\\"}]";;
  "pr view"*) echo '{"state":"OPEN","reviewDecision":"REVIEW_REQUIRED","reviews":[],"mergeable":"MERGEABLE","mergeStateStatus":"BLOCKED","isDraft":false}';;
  "api graphql"*) echo '{"data":{"repository":{"pullRequest":{"reviewThreads":{"nodes":[]}}}}}';;
  *) echo '[]';;
esac`;
const AGENT = `#!/bin/sh
stty -icanon
while IFS= read -r line; do echo "$(date +%s%3N) $(git branch --show-current) $line" >> "$HOME/heard"; done`;

export async function startPeer() {
  const HOME = temporaryDirectory();
  const env = { HOME, TMUX_TMPDIR: HOME, SHELL: "/bin/sh", PATH: `${HOME}/bin:${process.env.PATH}`, LANG: "C.UTF-8" };
  mkdirSync(join(HOME, "bin"));
  for (const [name, script] of Object.entries({ gh: GH, claude: AGENT }))
    writeFileSync(join(HOME, "bin", name), script, { mode: 0o755 });
  writeFileSync(join(HOME, ".profile"), `PATH=${env.PATH}\n`);
  const identity = "-c user.name=bench -c user.email=bench@example.invalid";
  execFileSync(
    "sh",
    [
      "-ec",
      `git init -q -b main origin; git -C origin ${identity} commit -q --allow-empty -m First; git clone -q origin widgets`,
    ],
    { cwd: HOME, env },
  );
  const config = {
    defaults: { notifiers: [] },
    notificationRouting: { urgent: [], action: [], warning: [], info: [] },
    projects: { widgets: { repo: "acme/widgets", path: join(HOME, "widgets"), defaultBranch: "main" } },
  };
  writeFileSync(join(HOME, "agent-orchestrator.yaml"), JSON.stringify(config));
  const child = fork(new URL("peer-process.js", import.meta.url), [join(HOME, "agent-orchestrator.yaml")], {
    env,
    cwd: HOME,
    execArgv: [],
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  whenDone(() => child.kill() && spawnSync("tmux", ["kill-server"], { env }));
  await once(child, "message");

  const lines = (name) =>
    existsSync(join(HOME, name)) ? readFileSync(join(HOME, name), "utf8").split("\n").filter(Boolean) : [];
  /** When an issue's agent first read a line like this. */
  const heard = async (issue, pattern) =>
    Number.parseInt(
      await until(`AO's agent to hear ${pattern}`, () =>
        lines("heard").find((line) => line.includes(`-${issue} `) && pattern.test(line)),
      ),
      10,
    );
  return {
    pid: child.pid,
    calls: () => lines("gh-calls").length,
    hasFollowed: (issue) => lines("gh-calls").some((call) => call.startsWith(`pr checks ${issue} `)),
    /** Gives the time at which the agent held its task. */
    spawn: (issue) => child.send(String(issue)) && heard(issue, /./),
    failCheck: (issue) => writeFileSync(join(HOME, `red-${issue}`), "") ?? heard(issue, /CI is failing/),
  };
}
