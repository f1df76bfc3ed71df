import { existsSync } from "node:fs";

/** Folders that an upgrade deletes, each with the link that the package manager points at the newest version. */
const VERSIONED: [folder: RegExp, link: string][] = [
  [/\/Cellar\/([^/]+)\/[^/]+(?=\/)/, "/opt/$1"],
  [/^\/snap\/([^/]+)\/\d+(?=\/)/, "/snap/$1/current"],
];

/** The same file, by a path that outlasts `brew upgrade` or `snap refresh`. Node names itself by the versioned one. */
export function stablePath(path: string): string {
  const linked = VERSIONED.map(([folder, link]) => path.replace(folder, link));
  return linked.find((other) => other !== path && existsSync(other)) ?? path;
}
