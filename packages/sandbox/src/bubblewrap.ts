import type { FileRule } from "./files/rules.ts";

function mount({ path, isDirectory, access, source = path }: FileRule): string[] {
  if (access === "link") return ["--symlink", source, path];
  if (access === "write") return ["--bind", source, path];
  if (access === "read" || access === "replaced") return ["--ro-bind", source, path];
  return isDirectory ? ["--tmpfs", path] : ["--ro-bind", "/dev/null", path];
}

/** The root starts empty. Unless `sharesNetwork`, the only network is a loopback of the sandbox's own. */
export function bubblewrapArguments(rules: FileRule[], cwd: string, sharesNetwork: boolean): string[] {
  // The root and hidden folders are tmpfs, in which a write would otherwise seem to succeed.
  const empty = [
    "/",
    ...rules.flatMap(({ path, isDirectory, access }) => (access === "hidden" && isDirectory ? path : [])),
  ];
  return [
    ...["--dev", "/dev", "--proc", "/proc"],
    ...rules.flatMap(mount),
    ...empty.flatMap((path) => ["--remount-ro", path]),
    ...["--unshare-all", ...(sharesNetwork ? ["--share-net"] : []), "--cap-drop", "ALL"],
    // With no controlling terminal, nothing inside can type into the tab.
    "--new-session",
    ...["--die-with-parent", "--chdir", cwd, "--"],
  ];
}
