/** The parts of the operating system that every sandboxed command may read. */
import { existsSync, lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";

const LINUX =
  "/usr /bin /sbin /lib /lib32 /lib64 /libx32 /nix/store /gnu/store /var/lib/ca-certificates /var/cache/fontconfig /sys/devices/system /sys/fs/cgroup /sys/kernel/mm";
const MACOS =
  "/usr /bin /sbin /nix/store /System/Library /System/Cryptexes /System/Volumes/Preboot/Cryptexes /Library/Apple /Library/Developer /Library/Frameworks /Library/Java /Applications/Xcode.app /var/db/dyld /var/db/timezone /var/db/xcode_select_link /var/select";

/** Below `/usr`, but where people keep projects, data and services' settings. */
const NOT_SYSTEM = ["/usr/src", "/usr/local/src", "/usr/local/var", "/usr/local/etc"];

/** What programs need from an `etc` folder. The rest is services' settings, which often hold passwords. */
const SETTINGS = new RegExp(
  `^(${[
    "passwd|group|hosts|host\\.conf|resolv\\.conf|nsswitch\\.conf|gai\\.conf|protocols|services|shells",
    "localtime|timezone|locale\\..*|os-release|.*[-_](release|version)|ld\\.so\\..*|ld-musl.*|alternatives",
    "ca-certificates|crypto-policies|gnutls|mime\\.types|magic|fonts|terminfo|inputrc|xml|gitconfig|gitattributes",
    "java.*|maven|gradle|python.*|perl|php.*|R|mono|dotnet|clang|chromium.*|postgresql-common|texmf|ImageMagick.*",
  ].join("|")})$`,
);
/** The TLS folders also hold private keys, so only their public parts are taken. */
const TLS_FOLDER = /^(ssl|pki|openssl.*)$/;
const TLS_SETTINGS = [
  "certs",
  "cert.pem",
  "ca-bundle.pem",
  "openssl.cnf",
  "ca-trust",
  "java",
  "tls/certs",
  "tls/cert.pem",
  "tls/openssl.cnf",
];

/** Empty for a folder that is missing or closed to this user. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

export function settingsIn(etc: string): string[] {
  return namesIn(etc).flatMap((name) => {
    if (TLS_FOLDER.test(name)) return TLS_SETTINGS.map((part) => join(etc, name, part)).filter(existsSync);
    return SETTINGS.test(name) ? join(etc, name) : [];
  });
}

/** What is not for every user to read. Root owns such files, so it could read them even with no capabilities. */
function privateFiles(path: string): string[] {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats || stats.isSymbolicLink()) return [];
  if ((stats.mode & 0o004) === 0) return [path];
  return stats.isDirectory() ? namesIn(path).flatMap((name) => privateFiles(join(path, name))) : [];
}

let found: { read: string[]; hide: string[] } | undefined;

export function systemFiles(): { read: string[]; hide: string[] } {
  if (!found) {
    const settings = ["/etc", "/usr/local/etc"].flatMap(settingsIn);
    found = {
      read: [...(process.platform === "darwin" ? MACOS : LINUX).split(" "), ...settings],
      hide: [...NOT_SYSTEM, ...settings.flatMap(privateFiles)],
    };
  }
  return found;
}
