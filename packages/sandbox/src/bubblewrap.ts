import type { FileRule } from "./rules.ts";

export function bubblewrapArguments(rules: FileRule[], cwd: string): string[] {
  const mounts = rules.flatMap(({ path, isDirectory, access }) => {
    if (typeof access === "object") return ["--ro-bind", access.as, path];
    if (access === "read" || access === "write") return [access === "read" ? "--ro-bind" : "--bind", path, path];
    return isDirectory ? ["--tmpfs", path] : ["--ro-bind", "/dev/null", path];
  });
  // A hidden folder is an empty tmpfs, in which a write would otherwise seem to succeed.
  const seals = rules.flatMap(({ path, isDirectory, access }) =>
    access === "hidden" && isDirectory ? ["--remount-ro", path] : [],
  );
  return [
    ...["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc", ...mounts, ...seals],
    // With no controlling terminal, nothing inside can type into the tab.
    ...[
      "--unshare-all",
      "--share-net",
      "--cap-drop",
      "ALL",
      "--new-session",
      "--die-with-parent",
      "--chdir",
      cwd,
      "--",
    ],
  ];
}
