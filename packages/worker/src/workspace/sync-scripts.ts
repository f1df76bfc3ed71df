/**
 * The scripts that bring a workspace in line with the mirror. What they print is news for the agent. Each gets the
 * checkout's fields as variables, and as arguments the git settings that lead from each submodule's address to its mirror.
 */

/**
 * Objects, those of LFS too, are borrowed from the mirror instead of copied. `origin` keeps its real address, and git
 * reads the mirror in its place. A push must not be redirected too: without a sandbox, the mirror is writable.
 */
const CONNECT = `
mkdir -p .git/objects/info .git/info
printf '%s/objects\\n' "$mirror" > .git/objects/info/alternates
git config remote.origin.url "$url"
git config --replace-all remote.origin.fetch '+refs/heads/*:refs/remotes/origin/*'
git config "url.$mirror.insteadOf" "$url"
git config "url.$url.pushInsteadOf" "$url"
git -c gc.auto=0 -c maintenance.auto=false fetch --quiet --prune --force --tags --no-recurse-submodules "$mirror" '+refs/heads/*:refs/remotes/origin/*' >&2
# The mirror may have moved on since the router read these tips.
if [ -n "$baseTip" ]; then git update-ref "refs/remotes/origin/$base" "$baseTip"; fi
if [ -n "$branchTip" ]; then git update-ref "refs/remotes/origin/$branch" "$branchTip"; fi
git symbolic-ref refs/remotes/origin/HEAD "refs/remotes/origin/$defaultBranch"
if [ -n "$branchTip" ]; then git config "branch.$branch.remote" origin; git config "branch.$branch.merge" "refs/heads/$branch"; fi
tip=\${branchTip:-$baseTip}`;

/** The refs are written as one file, as a clone does it. The fetch would write two files for each, of which there can be thousands. */
const INIT = `
git init --quiet --template= --initial-branch="$branch"
git --git-dir="$mirror" for-each-ref --format='%(objectname) %(refname)' refs/heads refs/tags | sed 's| refs/heads/| refs/remotes/origin/|' > .git/packed-refs
git config user.name "$name"; git config user.email "$email"
if [ -d "$mirror/lfs" ]; then git lfs install --local --skip-repo >&2; fi
${CONNECT}`;

/** A server that sends nothing for a minute is given up, so that the agent can start without it. */
const SUBMODULES = `
if [ -f .gitmodules ] && ! git "$@" -c protocol.file.allow=always -c http.lowSpeedLimit=1 -c http.lowSpeedTime=60 submodule update --quiet --init --recursive --jobs 4 >&2; then
  echo "Some submodules could not be checked out."
fi`;

/**
 * `rebuild COMMIT...` puts the branch at the published tip, with these commits on top. They are picked in a temporary
 * worktree, so that the branch moves in one step, and a crash before that loses nothing.
 */
const REBUILD = `
rebuild() {
  new=$tip; replay=.git/superagent-replay
  echo "Someone has removed commits that your branch had, by a force-push, and may have put rebased or squashed ones in their place. Your branch now starts from what is published. Keep what that holds, and bring back nothing that it lacks. It was at $old."
  if [ $# -gt 0 ]; then
    rm -rf $replay; git worktree prune
    if git -c core.hooksPath=/dev/null worktree add --quiet --detach $replay "$tip" >&2 &&
      git -c core.hooksPath=/dev/null -C $replay cherry-pick --no-gpg-sign --keep-redundant-commits "$@" >&2
    then
      new=$(git -C $replay rev-parse HEAD)
      echo "Your unpublished commits were carried over."
    else
      for last; do :; done
      aside=set-aside-$(git rev-parse --short "$last"); git update-ref "refs/heads/$aside" "$last"
      echo "Your unpublished commits conflict with that, and were not carried over: $*. They are on the branch $aside. Cherry-pick what is still wanted, never merge it, and then delete it."
    fi
    rm -rf $replay; git worktree prune
  fi
  if [ "$(git branch --show-current)" != "$branch" ]; then git update-ref "refs/heads/$branch" "$new"
  elif ! git reset --quiet --keep "$new" >&2; then
    if git stash --quiet --include-untracked >&2; then echo "Your uncommitted changes were in the way, and are in the stash."; fi
    git reset --quiet --hard "$new"
  fi
}`;

/** Takes what a person removed out of the branch. Only work that was never pushed is carried over. */
const DROP_REMOVED = `
${REBUILD}
count() { git rev-list --count --ignore-missing "$@" --; }
has() { git merge-base --is-ancestor "$2" "$1" 2>/dev/null; }
old=$(git rev-parse --quiet --verify "refs/heads/$branch" || true)
if [ -n "$removed" ] && [ -n "$old" ] && [ -n "$tip" ]; then
  own=$(git rev-list --reverse --topo-order --no-merges --ignore-missing "$old" --not $baseTip $branchTip $removed --remotes --)
  if [ -n "$own" ] && has "$rewoundFrom" "$pushed" && ! has "$tip" "$pushed" && ! has "$old" "$pushed"; then
    # The agent had amended the pushed commit. Its copy holds the removed changes too, so only the difference is carried.
    rebuild "$(git log -1 --format=%B "$old" | git commit-tree --no-gpg-sign -p "$pushed" "$old^{tree}")"
  elif [ "$(count "$old" --not $baseTip $branchTip)" != "$(count "$old" --not $baseTip $branchTip $removed)" ]; then
    rebuild $own
  fi
fi`;

/** A branch that is not pushed yet follows a change of base, unless that would lose work. */
const BASE_NEWS = `
if [ "$base" != "$previousBase" ] && [ -z "$branchTip" ] && [ -n "$baseTip" ] && [ -n "$previousBaseTip" ]; then
  if [ "$(git branch --show-current)" = "$branch" ] && [ "$(count HEAD --not $previousBaseTip $baseTip)" = 0 ] && git reset --quiet --keep "$baseTip" >&2
  then echo "Your branch now goes into $base, no longer into $previousBase, and your workspace is at its tip. Files that you have read may differ there."
  else echo "Your branch now goes into $base, no longer into $previousBase. It holds work, so it was not moved. Commit that, then run: git rebase --onto origin/$base $previousBaseTip"; fi
elif [ "$base" != "$previousBase" ]; then
  echo "Your branch now goes into $base, no longer into $previousBase. Where you are told to merge the base, merge origin/$base."
elif [ "$baseTip" != "$previousBaseTip" ]; then
  if [ -n "$previousBaseTip" ] && [ "$(count "refs/heads/$branch" --not $baseTip)" != "$(count "refs/heads/$branch" --not $baseTip $previousBaseTip)" ]
  then echo "Someone has removed commits from $base, and your branch still holds them. Take them out with: git rebase --onto origin/$base $previousBaseTip. If that cannot be published, say so in your report."
  else echo "origin/$base has new commits. Merge it if your work needs them."; fi
fi`;

/** A tip that the workspace has had or reported is no news: if HEAD lacks it, the agent has rewritten it on purpose. */
const BRANCH_NEWS = `
reported=$(git rev-parse --quiet --verify refs/superagent/reported || true)
if [ -n "$branchTip" ] && [ "$branchTip" != "$previousBranchTip" ] && [ "$branchTip" != "$reported" ] && ! has "refs/heads/$branch" "$branchTip"; then
  if [ "$(git branch --show-current)" = "$branch" ] && git merge --quiet --ff-only "$branchTip" >&2
  then echo "Someone pushed to your branch. Their commits are now in your workspace."
  else echo "Someone pushed to your branch. Merge origin/$branch before you report."; fi
fi`;

export const syncScripts = {
  create: `
${INIT}
if [ -n "$tip" ]; then git -c checkout.workers=0 reset --quiet --hard "$tip"; fi`,

  submodules: SUBMODULES,

  update: `
before=$(git rev-parse --quiet --verify HEAD || true)
${CONNECT}
${DROP_REMOVED}
${BASE_NEWS}
${BRANCH_NEWS}
if [ "$before" != "$(git rev-parse --quiet --verify HEAD || true)" ]; then ${SUBMODULES}
fi`,

  // Makes .git again around the files, if it is gone or is no longer this clone's. The branch is put at the published
  // commit that is most like the files: at any other, they would seem to undo the commits in between.
  repair: `
if [ ! -e .git/superagent-repairing ]; then
  if git --git-dir=.git rev-parse --git-dir >/dev/null 2>&1 && { [ -f .git/objects/info/alternates ] || git config remote.origin.url >/dev/null; }; then exit 0; fi
  if [ -e .git ]; then mv .git .git-damaged; fi
  mkdir .git; touch .git/superagent-repairing
fi
if [ -e .git-damaged ]; then mv .git-damaged .git/damaged; fi
${INIT}
printf '%s\\n' "$excluded" > .git/info/exclude
# A submodule's .git file points into the directory that is gone.
find . -path ./.git -prune -o -name .git -type f -exec rm {} +
git add --all --ignore-errors >&2 || true
if [ -z "$tip" ]; then git read-tree --empty
elif [ -z "$(git ls-files | head -n 1)" ]; then git reset --quiet --hard "$tip"
else
  git reset --quiet "$(for start in $branchTip $pushed $removed $baseTip; do git rev-list --ignore-missing --first-parent --max-count=30 "$start" --; done |
    while read -r commit; do git diff --cached --numstat --no-renames "$commit" | awk -v commit="$commit" '{ lines += 1 + $1 + $2 } END { print lines + 0, commit }'; done |
    sort -s -n -k 1,1 | awk 'NR == 1 { print $2 }')"
fi
rm .git/superagent-repairing
echo "The workspace's .git was deleted or replaced, and has been made again. Your files are as you left them, but unpublished commits are gone: their changes show as uncommitted. Look at git status, and commit what belongs to the work."`,
};
