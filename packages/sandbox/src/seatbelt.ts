import type { FileRule } from "./rules.ts";

export function seatbeltProfile(rules: FileRule[]): string {
  const lines = rules.flatMap(({ path, access }) => {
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
