/** Reads what state the agent has left the workspace in. */
import type { Work } from "@superagent/engine";

const CHANGES = "git status --porcelain=v2 -z --no-renames --untracked-files=normal --ignore-submodules=untracked";

/** git records only a commit's id for a repository inside the workspace, so no clone could get work that is only in there. */
const NESTED_REPOSITORIES = `
git -c core.quotePath=false log --format= --raw --no-renames --ignore-submodules=none "$head" --not $baseTip $branchTip --remotes=origin -- |
  awk -F '\\t' '$1 ~ /^:[0-7]+ 160000 / && !seen[$2]++ { print $2 }' | while IFS= read -r path; do
  commit=$(git --literal-pathspecs ls-tree "$head" -- "$path" | awk '$2 == "commit" { print $3 }')
  if [ -z "$commit" ] || [ ! -e "$path/.git" ]; then continue; fi
  if ! git config --blob "$head:.gitmodules" --list 2>/dev/null | sed -n 's/^submodule\\..*\\.path=//p' | grep -qxF -- "$path"; then
    echo "$path is a git repository of its own, so none of its files would be published. Run git rm --cached on it, remove its .git and commit its files; or make it a submodule."
  elif [ -n "$(git -C "$path" rev-list --max-count=1 --ignore-missing "$commit" --not --remotes --tags --)" ]; then
    echo "The submodule $path is at a commit that its origin lacks, and commits in a submodule are not published. Put it back at a published commit, and say in your report what must change in it."
  fi
done`;

export const statusScripts = {
  // Prints the branch's tip, how many of its commits the router lacks, how many of those are on which other branches, a
  // line for each thing that is unfinished, and after an empty line the changes.
  status: `
unpublished() { git rev-list --count --ignore-missing "$@" $baseTip $branchTip $removed --remotes --alternate-refs --; }
operation=
for sign in BISECT_LOG:bisect sequencer:cherry-pick CHERRY_PICK_HEAD:cherry-pick REVERT_HEAD:revert MERGE_HEAD:merge rebase-apply:rebase rebase-apply/applying:am rebase-merge:rebase; do
  if [ -e ".git/\${sign%:*}" ]; then operation=\${sign#*:}; fi
done
current=$(git branch --show-current)
head=$(git rev-parse --quiet --verify "refs/heads/$branch" || true)
# An agent that went on from the ticket's branch under another name has lost nothing, so the branch follows it.
if [ -z "$operation" ] && [ "$current" != "$branch" ] && [ "$(unpublished HEAD --not)" != 0 ] && git merge-base --is-ancestor "\${head:-HEAD}" HEAD; then
  head=$(git rev-parse HEAD); current=$branch
  git update-ref "refs/heads/$branch" "$head"; git symbolic-ref HEAD "refs/heads/$branch"
fi
count=0; if [ -n "$head" ]; then count=$(git rev-list --count "$head" --not $baseTip $branchTip --); fi
# The agent may have fetched and merged a newer base, whose commits are no other branch's.
known="$baseTip $branchTip $(git rev-parse --quiet --verify "refs/remotes/origin/$base" || true)"
own=$count; offBase=$count; others=
if [ "$count" != 0 ]; then own=$(git rev-list --count "$head" --not $known --remotes=origin --); fi
if [ "$own" != "$count" ]; then offBase=$(git rev-list --count "$head" --not $known --); fi
if [ "$own" != "$offBase" ]; then
  newest=$(git rev-list --topo-order "$head" --not $known -- | grep -vxF "none$(echo; git rev-list "$head" --not $known --remotes=origin --)" | head -n 1)
  others=$(git for-each-ref --contains "$newest" --format='%(refname:strip=3)' refs/remotes/origin | grep -vx HEAD | tr '\\n' ' ')
fi
printf '%s\\n' "head $head" "$count" "$((offBase - own)) $others"

if [ -n "$operation" ]; then echo "A git $operation is half done. Finish it or abort it."
elif [ "$current" != "$branch" ] && [ "$count$(unpublished HEAD --not)" != 00 ]; then
  echo "The workspace is on \${current:-a detached HEAD}, and only $branch is published. Check that out, and see that it has all of the work."
fi
if git rev-parse --quiet --verify refs/stash >/dev/null; then echo "The stash holds changes. Commit what belongs to the work, and drop the rest."; fi
git for-each-ref --format='%(refname:strip=2)' \${head:+--no-merged=$head} refs/heads | while read -r other; do
  if [ "$other" != "$current" ] && [ "$(unpublished "refs/heads/$other" --not $head)" != 0 ]; then
    echo "The branch $other has commits that $branch lacks. Cherry-pick what belongs to the work, and delete that branch."
  fi
done
if [ "$own" != 0 ]; then ${NESTED_REPOSITORIES}
fi
echo
${CHANGES}`,

  changes: CHANGES,

  // Reads paths, and prints the id that each file's bytes would have as a blob, with no conversion.
  hash: `
while IFS= read -r path; do if [ -f "./$path" ]; then printf './%s\\n' "$path"; else echo /dev/null; fi; done |
  git hash-object --no-filters --stdin-paths`,

  exclude: `mkdir -p .git/info; { echo; cat; echo; } >> .git/info/exclude`,

  markReported: `git update-ref refs/superagent/reported "$1"`,

  largestFiles: `
git rev-list --objects "$@" -- | git cat-file --batch-check='%(objectsize:disk) %(rest)' | sort -rn |
  awk 'NR <= 5 && $1 >= 1000000 { size = $1; sub(/^[0-9]+ /, ""); printf "%s (%d MB)\\n", $0, size / 1000000 }'`,
};

export interface Change {
  path: string;
  /** git's two letters for the index and the file, or `??` when it is untracked. */
  state: string;
  /** The blob in the index, where the file's mode is unchanged. */
  indexed: string | null;
}

export interface Status {
  head: string | null;
  /** It has commits that the router lacks. */
  isAhead: boolean;
  cameAlong: Work["cameAlong"];
  unfinished: string[];
  changes: Change[];
}

/** How many fields stand before the path in each kind of entry of `git status --porcelain=v2`. */
const FIELDS_BEFORE_PATH: Record<string, number> = { "1": 8, u: 10, "?": 1 };

export function parseChanges(output: string): Change[] {
  return output.split("\0").flatMap((entry) => {
    const fields = entry.split(" ");
    const [kind = "", state = "", , , indexMode, fileMode, , indexed = null] = fields;
    if (!(kind in FIELDS_BEFORE_PATH)) return [];
    const path = fields.slice(FIELDS_BEFORE_PATH[kind]).join(" ");
    return {
      path,
      state: kind === "?" ? "??" : state,
      indexed: kind === "1" && indexMode === fileMode ? indexed : null,
    };
  });
}

export function parseStatus(output: string): Status {
  const end = output.indexOf("\n\n");
  const [head = "", count, others = "0", ...unfinished] = output.slice(0, end).split("\n");
  const [commits, ...branches] = others.trim().split(" ");
  return {
    head: head.slice("head ".length) || null,
    isAhead: count !== "0",
    cameAlong: commits === "0" ? undefined : { commits: Number(commits), branches },
    unfinished,
    changes: parseChanges(output.slice(end + 2)),
  };
}
