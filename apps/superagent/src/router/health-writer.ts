import { rmSync, statSync, writeFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { type Health, messageOf } from "@superagent/engine";
import type { Banner } from "@superagent/panel";
import { writePrivateFile } from "../private-file.ts";
import type { State } from "../state.ts";
import type { Assembly } from "./assemble.ts";
import type { HealthFile } from "./health.ts";

type HealthFields = Omit<HealthFile, "program" | "pid" | "updatedAt">;

function serialize(fields: HealthFields): string {
  const file: HealthFile = { program: "superagent", pid: process.pid, updatedAt: new Date().toISOString(), ...fields };
  return JSON.stringify(file, null, 2);
}

/** Keeps `health.json` and `setup.json` up to date. */
export class HealthWriter {
  assembly: Assembly | null = null;
  /** Why the router could not be assembled. */
  startupError: Health | null = null;
  warnings: string[] = [];
  /** Why the last run of `NOTIFY` failed. */
  notifyError: string | null = null;
  private written: HealthFields | null = null;

  constructor(private readonly state: State) {}

  write(always = false): void {
    const { state } = this;
    try {
      const fields = this.fields();
      if (!always && isDeepStrictEqual(fields, this.written)) return;
      if (fields.setup.length > 0)
        writePrivateFile(state.setup, JSON.stringify({ missing: fields.setup, settingsFile: state.config }, null, 2));
      else rmSync(state.setup, { force: true });
      // It is written at each change, and means nothing after a power cut, so it is not synced.
      writePrivateFile(state.health, serialize(fields), { fsync: false });
      this.written = structuredClone(fields);
    } catch (error) {
      this.written = null;
      this.writeFailure(error);
    }
  }

  /** The warnings that `status` prints, for the panel. */
  banners(): Banner[] {
    const banner = (cause: string, headline: string, errors: string[], fix: string): Banner[] =>
      errors.length > 0 ? [{ cause, level: "warning", headline, errors, clearsItself: false, fix }] : [];
    return [
      ...banner("settings", "Some settings are ignored.", this.warnings, "Correct them, and run `superagent restart`."),
      ...banner(
        "notify",
        "The last notification may not have reached you.",
        this.notifyError ? [this.notifyError] : [],
        "Try `NOTIFY` with `superagent doctor`. This goes once a notification works, or with a restart.",
      ),
    ];
  }

  private fields(): HealthFields {
    const { router, about } = this.assembly ?? {};
    const { failing, setup } = router?.health() ?? this.startupError ?? { failing: {}, setup: [] };
    const starting = router
      ? router.feeds().some(({ polledAt, error }) => polledAt === null && error === null)
      : !this.startupError;
    return {
      status: setup.length > 0 ? "setup" : Object.keys(failing).length > 0 ? "failing" : "healthy",
      starting,
      failing,
      setup,
      problems: router?.problems(),
      warnings: this.notifyError ? [...this.warnings, this.notifyError] : this.warnings,
      ...about,
      paused: router?.state().paused,
      tickets: router?.history.counts(),
    };
  }

  /** A full disk has no room for a new file, but the old one's block can be written over. */
  private writeFailure(error: unknown): void {
    const { health } = this.state;
    const failing = { store: `Its state cannot be used (${messageOf(error)}). If the disk is full, free some space.` };
    const fields: HealthFields = { status: "failing", starting: false, failing, setup: [], warnings: [] };
    try {
      writeFileSync(health, serialize({ ...fields, ...this.assembly?.about }).padEnd(statSync(health).size), {
        flag: "r+",
      });
    } catch {
      // The file grows stale, and `status` says so.
    }
  }
}
