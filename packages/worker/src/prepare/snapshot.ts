/**
 * What `prepare` made, kept so that it can be copied to another path. Installers write their own path into what they
 * make, such as a Python environment's scripts, so those files are noted, and each copy gets them with its own path.
 */
import { existsSync, realpathSync } from "node:fs";
import { chmod, lstat, mkdir, readFile, readlink, rename, symlink, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { removeFolder } from "@superagent/agents";
import * as z from "zod";
import { parseJson } from "../link/messages.ts";
import { runCommand } from "../workspace/command.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** In a ticket's directory and in a snapshot alike. */
const PARTS = { workspace: "workspace", home: "agent/home", cache: "agent/cache" };
const MANIFEST = "manifest.json";
/** Compiled files that name their source's path only for debugging, and caches, which check themselves. */
const MAY_NAME_OLD_PATH = /\.(pyc|o|a|node)$|^agent\/cache\//;
/** Poetry and Pipenv find an environment outside the project by a hash of the project's path. */
const KEYED_BY_PATH = ["agent/cache/pypoetry/virtualenvs", "agent/home/.local/share/virtualenvs"];
/**
 * `copy FROM TO` merges one folder into another. macOS clones files. Elsewhere one `cp` would keep only one core busy, so
 * the entries of the second level, such as the packages in `node_modules`, are shared out.
 */
const COPY =
  process.platform === "darwin"
    ? 'copy() { cp -cRpf "$1/." "$2"; }'
    : `copy() (
  cd "$1"; into="cp -af --reflink=auto --parents -t"
  find . -mindepth 1 -maxdepth 1 -type d -print0 | (cd "$2" && xargs -0r mkdir -p)
  find . -mindepth 1 -maxdepth 2 \\( -path './*/*' -o ! -type d \\) -print0 | xargs -0r -n 40 -P 4 $into "$2"
)`;

const manifestSchema = z.object({
  madeAt: z.number(),
  kilobytes: z.number(),
  /** The directory in which it was made, and the files and links that name it. */
  origins: z.array(z.string()),
  naming: z.array(z.string()),
  /** Why it cannot be copied. It then holds no files, and only saves trying again. */
  whyNotMovable: z.string().nullable(),
});
export type Manifest = z.infer<typeof manifestSchema>;

/** Leaves what git does not track, and the hooks that an installer set up. */
const KEEP_PRODUCTS = `
hooks=$(git config --local core.hooksPath || true)
git ls-files -z --recurse-submodules > .git/tracked
xargs -0 rm -f -- < .git/tracked
tr '\\0' '\\n' < .git/tracked | sed -n 's|^\\(.*\\)/[^/]*$|./\\1|p' | sort -ru | tr '\\n' '\\0' > .git/folders
find . -mindepth 2 -name .git -type f -exec rm -f {} +
xargs -0 rmdir -p < .git/folders 2>/dev/null || true
find .git -mindepth 1 -maxdepth 1 ! -name hooks -exec rm -rf {} +
if [ -n "$hooks" ]; then printf %s "$hooks" > .git/superagent-hooks; fi
rm -rf "$1/${PARTS.cache}/node" "$1/${PARTS.cache}/npm/_logs"
cd "$1"; set -- "$2" ${Object.values(PARTS).join(" ")}; name=$1; shift
du -sk "$@" | awk '{ sum += $1 } END { printf "%d", sum }'; printf '\\0'
grep -rlF --null -e "$name" "$@" || true
find "$@" -type l -lname "*$name*" -print0`;

export async function readManifest(snapshot: string): Promise<Manifest | null> {
  return parseJson(manifestSchema, await readFile(join(snapshot, MANIFEST), "utf8").catch(() => ""));
}

async function findAbsolutePath(directory: string, naming: string[]): Promise<string | null> {
  if (KEYED_BY_PATH.some((path) => existsSync(join(directory, path))))
    return "its Python environment lies outside the project";
  for (const path of naming) {
    const file = join(directory, path);
    if (MAY_NAME_OLD_PATH.test(path) || (await lstat(file)).isSymbolicLink()) continue;
    if ((await readFile(file)).includes(0)) return `the binary file ${path} holds the path at which it was made`;
  }
  return null;
}

/** Turns a copy in which `prepare` has just run into a snapshot. `name` is its directory's own, which must be unique. */
export async function takeSnapshot(
  copy: Workspace,
  name: string,
  isInput: (path: string) => boolean,
  target: string,
): Promise<void> {
  const { directory } = copy;
  const changed = (await copy.script("git diff --name-only -z HEAD --"))
    .split("\0")
    .find((path) => path && !isInput(path));
  const [kilobytes, ...naming] = (await copy.script(KEEP_PRODUCTS, [directory, name])).split("\0").filter(Boolean);
  const whyNotMovable = changed ? `it changes the tracked file ${changed}` : await findAbsolutePath(directory, naming);

  const snapshot = join(directory, "snapshot");
  await mkdir(join(snapshot, "agent"), { recursive: true });
  if (!whyNotMovable)
    for (const part of Object.values(PARTS)) await rename(join(directory, part), join(snapshot, part));
  const origins = [realpathSync(directory), directory];
  const manifest: Manifest = {
    madeAt: Date.now(),
    kilobytes: whyNotMovable ? 0 : Number(kilobytes),
    origins,
    naming,
    whyNotMovable,
  };
  await writeFile(join(snapshot, MANIFEST), JSON.stringify(manifest));
  await rename(snapshot, target);
}

/** Writes the files that name the snapshot's origin to `staging`, naming `directory` instead. */
async function relocate(
  snapshot: string,
  { origins, naming }: Manifest,
  directory: string,
  staging: string,
): Promise<void> {
  const latin1 = (text: string) => Buffer.from(text).toString("latin1");
  const moved = (bytes: Buffer) =>
    Buffer.from(
      origins.reduce(
        (text, origin) => text.replaceAll(latin1(origin), () => latin1(directory)),
        bytes.toString("latin1"),
      ),
      "latin1",
    );
  for (const part of Object.values(PARTS)) await mkdir(join(staging, part), { recursive: true });
  for (const path of naming) {
    const [from, to] = [join(snapshot, path), join(staging, path)];
    const stats = await lstat(from);
    await mkdir(dirname(to), { recursive: true });
    if (stats.isSymbolicLink()) await symlink(moved(await readlink(from, "buffer")), to);
    else {
      const bytes = await readFile(from);
      if (bytes.includes(0)) continue;
      await writeFile(to, moved(bytes));
      await chmod(to, stats.mode);
    }
  }
}

/** Copies a snapshot, or only its caches, into a workspace. False if that failed, as when it was removed meanwhile. */
export async function copySnapshot(
  snapshot: string,
  manifest: Manifest,
  workspace: Workspace,
  onlyCaches = false,
): Promise<boolean> {
  const { directory } = workspace;
  const staging = join(directory, "relocated");
  const parts = onlyCaches ? [PARTS.cache] : Object.values(PARTS);
  // It is done in the sandbox, since the workspace may hold an agent's links.
  const script = `
${COPY}
jobs=; for part in ${parts.join(" ")}; do { copy "$from/$part" "$to/$part"; copy "$staging/$part" "$to/$part"; } & jobs="$jobs $!"; done
for job in $jobs; do wait $job; done
if [ -f .git/superagent-hooks ]; then git config core.hooksPath "$(cat .git/superagent-hooks)"; fi`;
  try {
    await removeFolder(staging);
    await relocate(snapshot, manifest, realpathSync(directory), staging);
    const env = { from: snapshot, to: directory, staging };
    const { ok } = await runCommand(workspace, script, { minutes: 30, env, read: [snapshot, staging] });
    return ok && (await readManifest(snapshot))?.madeAt === manifest.madeAt;
  } catch {
    workspace.signal.throwIfAborted();
    return false;
  } finally {
    await removeFolder(staging);
  }
}
