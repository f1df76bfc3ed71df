/**
 * The workspace's git work, as shell scripts: each costs one entry into the sandbox. They get their values as
 * variables, so that no name is ever parsed as shell.
 */

import { skillsScript } from "./skills-script.ts";
import { statusScripts } from "./status.ts";
import { syncScripts } from "./sync-scripts.ts";

/** Whether the workspace uses Git LFS. */
const USES_LFS = `[ -d .git/lfs/objects ]`;

export const scripts = {
  ...syncScripts,
  ...statusScripts,

  skills: skillsScript,

  bundle: `git bundle create --quiet - "$@"`,

  lfsObjects: `
if ${USES_LFS}; then git log --format= --patch --no-ext-diff --no-textconv -m -G'^oid sha256:' "$@" -- | sed -n 's/^+oid sha256:\\([0-9a-f]\\{64\\}\\)$/\\1/p' | sort -u |
  while read -r oid; do if [ -f "$(echo "$oid" | sed 's|^\\(..\\)\\(..\\).*|.git/lfs/objects/\\1/\\2/&|')" ]; then echo "$oid"; fi; done
fi`,

  pack: `printf '%s\\n' "$1" \${baseTip:+^$baseTip} | git pack-objects --quiet --revs --stdout`,
  unpack: "git index-pack --stdin >/dev/null",

  write: `mkdir -p "$(dirname "$1")"; cat > "$1"`,
  read: `cat "$1"`,

  // A commit of everything, made with an index of its own so that the agent notices nothing.
  snapshot: `
export GIT_INDEX_FILE=.git/superagent-index
rm -f "$GIT_INDEX_FILE" "$GIT_INDEX_FILE.lock"
if [ -f .git/index ]; then cp -p .git/index "$GIT_INDEX_FILE"; fi
git add --all --ignore-errors >&2 || true
tree=$(git write-tree); head=$(git rev-parse --quiet --verify HEAD || true)
git update-ref refs/superagent/saved "$(git commit-tree --no-gpg-sign -m "Uncommitted work" \${head:+-p $head} "$tree")"
if [ "$tree" != "$(git rev-parse --quiet --verify "HEAD^{tree}" || git mktree </dev/null)" ]; then echo changed; fi
git rev-list --max-count=1 $head --branches "--glob=refs/stas[h]" --not --alternate-refs $baseTip $branchTip --`,
};
