/** Workers run from a copy of the installed programs, since an upgrade replaces the files that they load later. */
import { createHash } from "node:crypto";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";

/** Copies a program and the scripts beside it into a folder of `builds`, once for each build. Returns the copy. */
export function copyBuild(program: string, builds: string): string {
  const source = dirname(program);
  const names = readdirSync(source).filter((name) => name.endsWith(".js"));
  const hash = createHash("sha256");
  for (const name of names) {
    // Reading the files would leave the router megabytes larger. npm gives every file one mtime, but cannot set its ctime.
    const { size, ctimeMs } = statSync(join(source, name));
    hash.update(`${name} ${size} ${ctimeMs}`);
  }
  const build = join(builds, hash.digest("hex").slice(0, 16));
  if (!existsSync(build)) {
    mkdirSync(builds, { recursive: true, mode: 0o700 });
    const partial = mkdtempSync(join(builds, "partial-"));
    mkdirSync(join(partial, "dist"));
    writeFileSync(join(partial, "package.json"), '{"type":"module"}');
    for (const name of names) copyFileSync(join(source, name), join(partial, "dist", name));
    renameSync(partial, build);
  }
  return join(build, "dist", basename(program));
}

/** Call it only while no worker is alive, since one may be running from any of them. */
export function removeOtherBuilds(copy: string): void {
  const build = dirname(dirname(copy));
  for (const name of readdirSync(dirname(build)))
    if (name !== basename(build)) rmSync(join(dirname(build), name), { recursive: true, force: true });
}
