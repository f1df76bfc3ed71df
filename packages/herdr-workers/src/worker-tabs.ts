/** One router's tabs: one for each worker, known by its assignment, and one for the log. */
import { createHash } from "node:crypto";
import { resolve } from "node:path";
import { firstAvailable, listTabs } from "./choose.ts";
import type { Tabs } from "./tabs.ts";

const MAX_LABEL_LENGTH = 60;
const LOG = "log";

/** Several routers may share one session, so a tag begins with a hash of its router's directory. */
export function tabTag(directory: string, assignment: string): string {
  return `${createHash("sha256").update(resolve(directory)).digest("hex").slice(0, 8)}-${assignment}`;
}

export class WorkerTabs {
  private readonly prefix: string;
  private logTab: Promise<void> = Promise.resolve();

  constructor(
    private readonly choices: Tabs[],
    private readonly directory: string,
  ) {
    this.prefix = tabTag(directory, "");
  }

  /** Where a tab would be opened just now. */
  choose(): Promise<Tabs> {
    return firstAvailable(this.choices);
  }

  /** `label` is people's text. */
  open(tabs: Tabs, assignment: string, label: string, argv: string[]): Promise<void> {
    const characters = [...label.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, " ")];
    const safeLabel = characters.slice(0, MAX_LABEL_LENGTH).join("");
    return tabs.open({ label: safeLabel, tag: this.prefix + assignment, argv, cwd: this.directory });
  }

  /** Calls take turns, so that the log gets one tab. */
  showLog(file: string): Promise<void> {
    const shown = this.logTab.then(async () => {
      const tabs = await this.choose();
      if (tabs.name === "headless" || (await tabs.list()).some(({ tag }) => tag === this.prefix + LOG)) return;
      await this.open(tabs, LOG, "engine log", ["tail", "-n", "100", "-F", file]);
    });
    this.logTab = shown.catch(() => {});
    return shown;
  }

  /** Those that have a tab. */
  async assignments(): Promise<string[]> {
    return (await listTabs(this.choices))
      .flatMap(({ tag }) => (tag.startsWith(this.prefix) ? tag.slice(this.prefix.length) : []))
      .filter((name) => name !== LOG);
  }

  /** The place that has a worker's tab, or else the last choice. */
  async placeOf(assignment: string): Promise<string> {
    const open = this.choices.length > 1 ? await listTabs(this.choices).catch(() => []) : [];
    const tabs = open.find(({ tag }) => tag === this.prefix + assignment)?.tabs ?? this.choices.at(-1);
    return tabs?.name ?? "headless";
  }

  async close(assignment: string): Promise<void> {
    for (const { tabs, id, tag } of await listTabs(this.choices))
      if (tag === this.prefix + assignment) await tabs.close(id);
  }
}
