import { readdirSync, statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";

const PREFIX = "buzz-backend-";
const ID = /^[a-z0-9][a-z0-9_-]*$/;

export interface SearchPath {
  /** The directory of the host's own executable. */
  hostDirectory?: string;
  PATH?: string;
  HOME?: string;
}

export interface Discovery {
  /** By id: the file that wins, and the later copies that it hides. */
  providers: Map<string, { path: string; shadowed: string[] }>;
  /** Executables whose names hold no valid id. */
  rejected: string[];
}

function attemptOr<T>(look: () => T, fallback: T): T {
  try {
    return look();
  } catch {
    return fallback;
  }
}

/** H-1 to H-3. It runs nothing. A relative `PATH` entry is passed over, since a provider is given a key. */
export function discoverProviders(
  { hostDirectory = "", PATH = "", HOME }: SearchPath,
  platform: string = process.platform,
): Discovery {
  const discovery: Discovery = { providers: new Map(), rejected: [] };
  for (const directory of new Set(
    [hostDirectory, ...PATH.split(delimiter), HOME ? join(HOME, ".local/bin") : ""].filter(isAbsolute),
  )) {
    for (const name of attemptOr(() => readdirSync(directory), []).filter((one) => one.startsWith(PREFIX))) {
      const path = join(directory, name);
      if (
        !attemptOr(
          () => statSync(path).isFile() && (platform === "win32" || (statSync(path).mode & 0o111) !== 0),
          false,
        )
      )
        continue;
      const id = (platform === "win32" ? name.replace(/\.(exe|bat|cmd)$/i, "") : name).slice(PREFIX.length);
      if (!ID.test(id)) discovery.rejected.push(path);
      else if (discovery.providers.has(id)) discovery.providers.get(id)?.shadowed.push(path);
      else discovery.providers.set(id, { path, shadowed: [] });
    }
  }
  return discovery;
}

/** H-4: by fresh discovery. A saved path counts only while it is still one of that id's candidates. */
export function resolveProvider(
  id: string,
  search: SearchPath,
  savedPath?: string,
): { path: string; shadowed: string[] } {
  if (!ID.test(id)) throw new Error(`"${id}" is no provider id. An id has lower-case letters, digits, "-" and "_".`);
  const { providers, rejected } = discoverProviders(search);
  const found = providers.get(id);
  const passedOver = rejected.length > 0 ? ` Passed over for their names: ${rejected.join(", ")}.` : "";
  if (!found)
    throw new Error(
      `There is no executable ${PREFIX}${id} beside the host, on the PATH or in ~/.local/bin. Install it there.${passedOver}`,
    );
  const candidates = [found.path, ...found.shadowed];
  const path = savedPath ?? found.path;
  if (!candidates.includes(path))
    throw new Error(`${path} is not a ${PREFIX}${id} that discovery finds. Choose the provider again.`);
  return { path, shadowed: candidates.filter((other) => other !== path) };
}
