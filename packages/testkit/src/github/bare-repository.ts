import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Branches } from "./records.ts";

/** A real git repository behind the stand-in. */
export class BareRepository implements Branches {
  /** Told of each branch that has moved. */
  onPush: (branch: string) => void = () => {};
  private tips = new Map<string, string>();
  private readonly conflicting = new Map<string, boolean>();

  constructor(
    readonly directory: string,
    private readonly defaultBranch: string,
    readonly env: Record<string, string | undefined>,
  ) {
    mkdirSync(directory, { recursive: true });
    this.run("init", "--quiet", "--bare", "--template=", `--initial-branch=${defaultBranch}`);
  }

  run(...args: string[]): string {
    return this.exec(this.directory, ["--git-dir", this.directory, ...args]);
  }

  private exec(cwd: string, args: string[]): string {
    const identity = ["-c", "user.name=maintainer", "-c", "user.email=maintainer@example.invalid"];
    return execFileSync("git", [...identity, ...args], {
      cwd,
      env: this.env,
      encoding: "utf8",
      stdio: "pipe",
      maxBuffer: 2 ** 28,
    }).trim();
  }

  /** Call it after changing a ref by other means. */
  forgetTips(): void {
    const before = this.tips;
    const lines = this.run("for-each-ref", "--format=%(refname:strip=2) %(objectname)", "refs/heads").split("\n");
    this.tips = new Map(lines.map((line) => line.split(" ") as [string, string]));
    for (const [branch, tip] of this.tips) if (before.get(branch) !== tip) this.onPush(branch);
  }

  tip(branch: string): string | undefined {
    return this.tips.get(branch);
  }

  diff(head: string, base: string): string {
    return `${this.run("diff", `${base}...${head}`, "--")}\n`;
  }

  isAhead(head: string, base: string): boolean {
    return this.run("rev-list", "--count", `${base}..${head}`, "--") !== "0";
  }

  /** Hands a temporary clone of a branch to `work`, and pushes what it committed. */
  private inClone(
    branch: string,
    work: (git: (...args: string[]) => string, directory: string) => void,
    push = true,
  ): void {
    const directory = mkdtempSync(`${this.directory}-clone-`);
    const git = (...args: string[]) => this.exec(directory, args);
    try {
      git("clone", "--quiet", "--shared", "--no-checkout", this.directory, ".");
      const start = this.tip(branch) ?? this.tip(this.defaultBranch);
      if (start) git("checkout", "--quiet", "--detach", start);
      work(git, directory);
      if (!push) return;
      this.run("fetch", "--quiet", directory, `HEAD:refs/heads/${branch}`);
      this.forgetTips();
    } finally {
      rmSync(directory, { recursive: true, force: true });
    }
  }

  conflicts(head: string, base: string): boolean {
    const [ours = "", theirs = ""] = [this.tip(base), this.tip(head)];
    if (!this.conflicting.has(ours + theirs)) {
      try {
        const isBehind = this.isAhead(base, head);
        if (isBehind) this.inClone(base, (git) => git("merge", "--no-commit", theirs), false);
        this.conflicting.set(ours + theirs, false);
      } catch {
        this.conflicting.set(ours + theirs, true);
      }
    }
    return this.conflicting.get(ours + theirs) === true;
  }

  merge(head: string, base: string): void {
    this.inClone(base, (git) => git("merge", "--no-ff", "-m", `Merge ${head}`, this.tip(head) ?? head));
  }

  /** Commits files as a person would. A new branch starts from the default one. */
  commit(
    branch: string,
    files: Record<string, string | Buffer>,
    more?: (git: (...args: string[]) => string) => void,
  ): string {
    this.inClone(branch, (git, directory) => {
      for (const [name, content] of Object.entries(files)) {
        mkdirSync(dirname(join(directory, name)), { recursive: true });
        writeFileSync(join(directory, name), content);
      }
      git("add", "--all");
      more?.(git);
      git("commit", "--quiet", "--allow-empty", "-m", `Change ${Object.keys(files).slice(0, 3).join(", ")}`);
    });
    return this.tip(branch) ?? "";
  }

  /** Takes the history of another repository's HEAD as the default branch. */
  copyFrom(path: string): void {
    this.run(
      "-c",
      "safe.directory=*",
      "fetch",
      "--quiet",
      "--update-shallow",
      path,
      `HEAD:refs/heads/${this.defaultBranch}`,
    );
    this.forgetTips();
  }

  /** Refuses pushes with this reason, as a repository rule does; null allows them again. */
  refusePushes(reason: string | null): void {
    const hook = join(this.directory, "hooks/pre-receive");
    mkdirSync(dirname(hook), { recursive: true });
    writeFileSync(`${hook}.reason`, reason ?? "");
    writeFileSync(hook, reason === null ? "#!/bin/sh\n" : '#!/bin/sh\ncat "$0.reason" >&2; exit 1\n', { mode: 0o755 });
  }
}
