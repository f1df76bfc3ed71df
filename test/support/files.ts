import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { needs, temporaryDirectory } from "./tools.ts";

/** Writes an executable file, and the folders above it. */
export function plant(file, text = "planted-secret") {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text, { mode: 0o755 });
  return file;
}

/** Neither in `/tmp` nor in a home, as a project under `/srv` would be. */
export function exposedDirectory() {
  if (process.platform === "darwin") return temporaryDirectory("/Users/Shared");
  return temporaryDirectory(needs.root.present ? "/var/cache" : "/dev/shm");
}
