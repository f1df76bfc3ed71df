/** Makes the one self-contained file that a host can copy and run with no Node on its PATH (P-5). */
import { execFileSync } from "node:child_process";
import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { isSea } from "node:sea";

const NAME = "buzz-backend-kubernetes";
/** Buzz Desktop bundles a provider with the id `kubernetes`, which hides ours. It lists ours under this second id. */
export const DESKTOP_ID = "superagent-kubernetes";
/** Written in two halves: the injector must find it once only, in Node itself. */
const FUSE = ["NODE_SEA_FUSE", "fce680ab2cc467b6e072b8b5df1996b2"].join("_");

function embed(script: string, executable: string, scratch: string): void {
  if (!readFileSync(executable).includes(FUSE)) {
    throw new Error(
      `This Node (${process.execPath}) is built as a shared library, and cannot be made into a single executable. Run this with a Node from nodejs.org.`,
    );
  }
  const [settings, blob] = [join(scratch, "sea.json"), join(scratch, "sea.blob")];
  copyFileSync(script, join(scratch, "main.cjs"));
  writeFileSync(
    settings,
    JSON.stringify({ main: "main.cjs", output: blob, useCodeCache: true, disableExperimentalSEAWarning: true }),
  );
  execFileSync(process.execPath, ["--experimental-sea-config", settings], { cwd: scratch, stdio: "pipe" });
  const sign = (...args: string[]) =>
    process.platform === "darwin" && execFileSync("codesign", [...args, executable], { stdio: "pipe" });
  sign("--remove-signature");
  // Its command prints warnings about Node's section names that mean nothing here.
  const postject = createRequire(script).resolve("postject/dist/cli.js");
  execFileSync(
    process.execPath,
    [postject, executable, "NODE_SEA_BLOB", blob, "--sentinel-fuse", FUSE, "--macho-segment-name", "NODE_SEA"],
    { stdio: "pipe" },
  );
  sign("--sign", "-");
}

/** Returns its path. It appears only once it has answered `info`. */
export function installExecutable(directory: string, script: string): string {
  mkdirSync(directory, { recursive: true });
  const scratch = mkdtempSync(join(directory, ".install-"));
  try {
    const executable = join(scratch, "provider");
    copyFileSync(process.execPath, executable);
    chmodSync(executable, 0o755);
    if (!isSea()) embed(script, executable, scratch);
    if (!JSON.parse(execFileSync(executable, { input: '{"op":"info"}', env: {}, encoding: "utf8" })).ok)
      throw new Error("The new executable does not answer.");
    renameSync(executable, join(directory, NAME));
    symlinkSync(NAME, join(scratch, "link"));
    renameSync(join(scratch, "link"), join(directory, `buzz-backend-${DESKTOP_ID}`));
    return join(directory, NAME);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
