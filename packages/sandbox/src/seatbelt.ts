/**
 * The rules as a macOS Seatbelt profile. Of the rules that match, one that names an operation (`file-read-data`) beats
 * one with a wildcard (`file-read*`) whatever their order; among equals the last wins. So every rule about a path here
 * uses the same operations, and order alone decides.
 */
import { join } from "node:path";
import type { FileRule } from "./files/rules.ts";
import { namesIn } from "./files/system.ts";

const READ = "file-read* file-map-executable process-exec";
/** The network operations are for Unix sockets at the path. */
const WRITE = "file-write* network-bind network-outbound";

/** Users and groups, logging, preferences, file watching, and the two that TLS needs to check a certificate. */
const SERVICES =
  "system.opendirectoryd.libinfo system.opendirectoryd.membership bsd.dirhelper logd system.logger system.notification_center cfprefsd.agent cfprefsd.daemon PowerManagement.control FSEvents SecurityServer trustd.agent";
/** Not `kern.procargs2`, which gives another process's environment. */
const SYSCTLS =
  "hw. machdep.cpu. vm. sysctl. net.routetable. kern.os kern.max kern.argmax kern.boottime kern.hostname kern.ngroups kern.secure_kernel kern.usrstack kern.version kern.proc.pid. kern.proc.pgrp.";
const DEVICES = "null zero random urandom ptmx dtracehelper";

const each = (filter: string, values: string[]) =>
  values.map((value) => `(${filter} ${JSON.stringify(value)})`).join(" ");

const BASE = [
  "(version 1)",
  "(deny default)",
  "(allow process-fork pseudo-tty ipc-posix-sem ipc-posix-shm* user-preference-read mach-host*)",
  "(allow signal process-info* (target same-sandbox))",
  `(allow mach-lookup ${each(
    "global-name",
    SERVICES.split(" ").map((name) => `com.apple.${name}`),
  )})`,
  `(allow sysctl-read ${each("sysctl-name-prefix", SYSCTLS.split(" "))})`,
  '(allow iokit-open (iokit-registry-entry-class "RootDomainUserClient"))',
  "(allow system-socket (socket-domain AF_UNIX))",
  // Resolving a path reads the metadata of every folder above it, and the loader opens the root.
  "(allow file-read-metadata)",
  '(allow file-read* (literal "/"))',
  `(allow file-read* file-write* ${each(
    "literal",
    DEVICES.split(" ").map((name) => `/dev/${name}`),
  )} (subpath "/dev/fd"))`,
  // Only terminals that were opened inside. One that it inherits can be used, but not made to type.
  '(allow file-read* file-write* (require-all (regex #"^/dev/ttys[0-9]+") (extension "com.apple.sandbox.pty")))',
  '(allow file-ioctl (subpath "/dev"))',
  // TIOCSTI, by its number, since macOS 14 does not know the name.
  "(deny file-ioctl (ioctl-command 2147578994))",
  '(allow network-bind network-inbound (local ip "localhost:*"))',
];

function lines({ path, access }: FileRule): string[] {
  const place = each("subpath", [path]);
  if (access === "link") return [];
  if (access === "read") return [`(allow ${READ} ${place})`, `(deny ${WRITE} ${place})`];
  if (access === "hidden" || access === "replaced") return [`(deny ${READ} ${WRITE} ${place})`];
  if (access === "write") return [`(allow ${READ} ${WRITE} ${place})`];
  // Seatbelt cannot give a folder of its own at this path. It gets the real one, less what is there already, and no sockets.
  const present = namesIn(path).map((name) => `(deny ${READ} ${WRITE} ${each("subpath", [join(path, name)])})`);
  return [`(allow ${READ} file-write* ${place})`, ...present];
}

/** `ports` are those of the machine's loopback that it may connect to; `all` is the whole network. */
export function seatbeltProfile(rules: FileRule[], ports: number[] | "all"): string {
  const network =
    ports === "all"
      ? ['(allow network-outbound (remote ip) (literal "/private/var/run/mDNSResponder"))', "(allow system-socket)"]
      : ports.map((port) => `(allow network-outbound (remote ip "localhost:${port}"))`);
  return [...BASE, ...network, ...rules.flatMap(lines)].join("\n");
}
