/** Where the agents keep a repository's skills. Of two with one name, the first counts. */
const FOLDERS = [".agents", ".claude", ".pi", ".codex", ".gemini", ".github"].map((folder) => `${folder}/skills`);

/**
 * Copies the skills at the base's tip into `.git`, so that the ticket's branch cannot change them. Links are followed
 * within the repository. Prints each SKILL.md's path and its beginning, each ended by a NUL.
 */
export const skillsScript = `
to=.git/superagent-skills
[ ! -e $to ] || rm -rf $to
[ -n "$baseTip" ] || exit 0
trees() { git cat-file --batch-check='%(objecttype) %(objectname) %(rest)' --follow-symlinks | sed -n 's/^tree //p'; }
folders=$(for folder in ${FOLDERS.join(" ")}; do echo "$baseTip:$folder $folder"; done | trees)
[ -n "$folders" ] || exit 0
export GIT_INDEX_FILE=$to.index
rm -f $to.index $to.index.lock
echo "$folders" | while read -r tree folder; do
  git ls-tree --name-only "$tree" | while read -r name; do echo "$baseTip:$folder/$name $name"; done
done | trees | while read -r tree name; do
  [ -n "$(git ls-files -- "$name" | head -n 1)" ] || git read-tree --prefix="$name/" "$tree" >&2 || true
done
git checkout-index --all --prefix=$to/ >&2 || true
[ ! -d $to ] || find $to -maxdepth 4 -name SKILL.md -type f | sort | while read -r file; do
  printf '%s\\0' "$file"; head -c 8000 "$file" | tr -d '\\0'; printf '\\0'
done`;
