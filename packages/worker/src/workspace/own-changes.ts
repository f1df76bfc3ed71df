import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { type Change, parseChanges } from "./status.ts";

/** Runs one of the workspace's scripts, and gives its output. */
export type RunScript = (name: "changes" | "hash" | "exclude", input?: string) => Promise<string>;

interface Setup {
  /** Lines of `.git/info/exclude` for the untracked files that the set-up made. */
  excluded: string[];
  /** Fingerprints of the tracked files that it changed. */
  changed: string[];
  /** While it runs, the fingerprints of what was changed before. If it is killed, the next attempt starts from these. */
  before?: string[];
}

/** A line of `.git/info/exclude` for exactly this path. */
function excludePattern(path: string): string {
  return `/${path.replace(/[\\*?[ ]/g, "\\$&").replaceAll("\n", "?")}`;
}

/** Tells the agent's changes from those that come with the checkout or from `PREPARE`. */
export class OwnChanges {
  private readonly file: string;

  constructor(
    directory: string,
    private readonly run: RunScript,
  ) {
    this.file = join(directory, "setup-changes.json");
  }

  private async read(): Promise<Setup> {
    return existsSync(this.file) ? JSON.parse(await readFile(this.file, "utf8")) : { excluded: [], changed: [] };
  }

  private write(setup: Setup): Promise<void> {
    return writeFileAtomic(this.file, JSON.stringify(setup), { fsync: false });
  }

  /**
   * Leaves out files whose bytes are exactly those in the index. git calls such a file modified when it was committed
   * against `.gitattributes`, with CRLF line ends for example.
   */
  private async fingerprinted(known?: Change[]): Promise<(Change & { fingerprint: string })[]> {
    const changes = known ?? parseChanges(await this.run("changes"));
    if (changes.length === 0) return [];
    const paths = changes.map(({ path }) => `${path.replaceAll("\n", "?")}\n`).join("");
    const contents = (await this.run("hash", paths)).split("\n");
    return changes.flatMap((change, index) => {
      const { state, indexed, path } = change;
      if (state === ".M" && contents[index] === indexed) return [];
      return { ...change, fingerprint: `${state} ${contents[index]} ${path}` };
    });
  }

  /** The paths that the agent has changed and not committed. `changes` saves asking git again. */
  async list(changes?: Change[]): Promise<string[]> {
    const bySetup = new Set((await this.read()).changed);
    return (await this.fingerprinted(changes)).flatMap(({ fingerprint, path }) =>
      bySetup.has(fingerprint) ? [] : path,
    );
  }

  async excluded(): Promise<string> {
    return (await this.read()).excluded.join("\n");
  }

  /**
   * Runs a set-up command, and notes what it leaves, also when it fails. Untracked files are ignored from then on, so
   * that `git add -A` does not commit them. Returns news for the agent.
   */
  async whileSettingUp(command: () => Promise<void>): Promise<string> {
    const setup = await this.read();
    const before = setup.before ?? (await this.fingerprinted()).map(({ fingerprint }) => fingerprint);
    await this.write({ ...setup, before });
    const [outcome] = await Promise.allSettled([command()]);

    const earlier = new Set(before);
    const left = (await this.fingerprinted()).filter(({ fingerprint }) => !earlier.has(fingerprint));
    const excluded = left.flatMap(({ state, path }) => (state === "??" ? excludePattern(path) : []));
    const changed = left.flatMap(({ state, fingerprint }) => (state === "??" ? [] : fingerprint));
    if (excluded.length > 0) await this.run("exclude", excluded.join("\n"));
    await this.write({ excluded: [...setup.excluded, ...excluded], changed: [...setup.changed, ...changed] });

    if (outcome.status === "rejected") throw outcome.reason;
    if (left.length === 0) return "";
    const names = left.slice(0, 20).map(({ path }) => JSON.stringify(path));
    return `The workspace's set-up made or changed ${names.join(", ")}${left.length > names.length ? " and more" : ""}. They need not be committed, and git ignores the new ones: use git add -f if one belongs to your work.`;
  }
}
