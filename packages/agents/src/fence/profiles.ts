/** The fence's rules in the words of each operating system's sandbox (S-31). */

export interface Rule {
  /** With its links resolved. */
  path: string;
  isDirectory: boolean;
  /** `scratch` is empty, writable and thrown away; `{ as }` puts another file in its place. */
  access: "hidden" | "scratch" | "read" | "write" | { as: string };
}

/** A deeper rule wins over one above it, and of two for one path, the later. */
function ordered(rules: Rule[]): Rule[] {
  return [...new Map(rules.map((rule) => [rule.path, rule])).values()].sort((a, b) => a.path.length - b.path.length);
}

export function bubblewrapArguments(rules: Rule[], cwd: string): string[] {
  const mounts = ordered(rules).flatMap(({ path, isDirectory, access }) => {
    if (typeof access === "object") return ["--ro-bind", access.as, path];
    if (access === "read" || access === "write") return [access === "read" ? "--ro-bind" : "--bind", path, path];
    return isDirectory ? ["--tmpfs", path] : ["--ro-bind", "/dev/null", path];
  });
  // Otherwise a write there would seem to succeed.
  const seals = ordered(rules).flatMap(({ path, isDirectory, access }) =>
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

export function seatbeltProfile(rules: Rule[]): string {
  const lines = ordered(rules).flatMap(({ path, access }) => {
    const place = `(subpath ${JSON.stringify(path)})`;
    if (access === "read") return `(allow file-read* ${place})`;
    if (access === "write") return `(allow file-read* file-write* network-outbound network-bind ${place})`;
    return `(deny file-read-data file-write* process-exec ${place})`;
  });
  return [
    "(version 1) (allow default)",
    '(deny file-write*) (allow file-write* (subpath "/dev"))',
    '(deny network-outbound (remote unix-socket)) (allow network-outbound (literal "/private/var/run/mDNSResponder"))',
    '(deny mach-lookup (global-name "com.apple.SecurityServer") (global-name "com.apple.securityd.xpc") (global-name "com.apple.coreservices.launchservicesd"))',
    "(deny appleevent-send) (deny lsopen) (deny job-creation)",
    "(deny signal process-info*) (allow signal process-info* (target same-sandbox))",
    "(deny file-ioctl (ioctl-command TIOCSTI))",
    ...lines,
  ].join("\n");
}
