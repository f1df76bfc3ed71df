/**
 * The workspace's git work, as shell scripts: each costs one entry into the sandbox. They get their values as
 * variables, so that no name is ever parsed as shell.
 */

const SET_TIPS = `
tip() { if [ -n "$2" ]; then git update-ref "refs/remotes/origin/$1" "$2"; else git update-ref -d "refs/remotes/origin/$1"; fi; }
tip "$base" "$baseTip"; tip "$branch" "$branchTip"`;

/** Its arguments are git settings that lead from each submodule's address to its mirror. */
const SUBMODULES = `
if [ -f .gitmodules ] && ! git "$@" -c protocol.file.allow=always submodule update --quiet --init --recursive --jobs 4 >&2; then
  echo "Some submodules could not be checked out."
fi`;

/** Whether the workspace uses Git LFS. */
const USES_LFS = `[ -d .git/lfs/objects ]`;

export const scripts = {
  // Objects, those of LFS too, are borrowed from the mirror instead of copied.
  create: `
git init --quiet --template= --initial-branch="$branch"
mkdir -p .git/objects/info .git/info
printf '%s/objects\\n' "$mirror" > .git/objects/info/alternates
git config user.name "$name"; git config user.email "$email"; git remote add origin "$url"
${SET_TIPS}
if [ -d "$mirror/lfs" ]; then git lfs install --local --skip-repo >&2; fi
if [ -n "$branchTip$baseTip" ]; then git -c checkout.workers=0 reset --quiet --hard "\${branchTip:-$baseTip}"; fi
${SUBMODULES}`,

  update: `
before=$(git rev-parse --quiet --verify "refs/remotes/origin/$base" || true)
${SET_TIPS}
if [ "$before" != "$baseTip" ]; then echo "origin/$base has new commits. Merge it if your work needs them."; fi
if [ -n "$branchTip" ] && ! git merge-base --is-ancestor "$branchTip" HEAD; then
  if [ "$(git branch --show-current)" = "$branch" ] && git merge --quiet --ff-only "$branchTip" >&2
  then echo "Someone pushed to your branch. Their commits are now in your workspace."
  else echo "Someone pushed to your branch. Merge origin/$branch before you report."; fi
fi`,

  status: `
echo "$(git rev-parse --quiet --verify HEAD || true)"
echo "$(git rev-list --count HEAD --not $baseTip $branchTip -- 2>/dev/null || echo 0)"
git status --porcelain --untracked-files=normal --ignore-submodules=untracked`,

  bundle: `git bundle create --quiet - "$@"`,

  lfsObjects: `
if ${USES_LFS}; then git log --format= --patch --no-ext-diff --no-textconv -m -G'^oid sha256:' "$@" -- | sed -n 's/^+oid sha256:\\([0-9a-f]\\{64\\}\\)$/\\1/p' | sort -u |
  while read -r oid; do if [ -f "$(echo "$oid" | sed 's|^\\(..\\)\\(..\\).*|.git/lfs/objects/\\1/\\2/&|')" ]; then echo "$oid"; fi; done
fi`,

  read: `cat "$1"`,
  write: `mkdir -p "$(dirname "$1")"; cat > "$1"`,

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

  restore: `
git fetch --quiet .git/superagent.bundle +refs/superagent/saved:refs/superagent/saved
rm .git/superagent.bundle
git reset --quiet --hard refs/superagent/saved
if git rev-parse --quiet --verify refs/superagent/saved^ >&2; then git reset --quiet refs/superagent/saved^
else git update-ref -d HEAD; git read-tree --empty; fi`,
};
