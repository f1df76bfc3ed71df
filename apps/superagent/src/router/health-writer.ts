import { rmSync, statSync, writeFileSync } from "node:fs";
import { type Health, messageOf } from "@superagent/engine";
import { replaceFile, type State } from "../state.ts";
import type { Assembly } from "./assemble.ts";
import type { HealthFile } from "./health.ts";

type Facts = Omit<HealthFile, "program" | "pid" | "updatedAt">;

function fileOf(facts: Facts): string {
  const file: HealthFile = { program: "superagent", pid: process.pid, updatedAt: new Date().toISOString(), ...facts };
  return JSON.stringify(file, null, 2);
}

/** Keeps `health.json` and `setup.json` true. */
export class HealthWriter {
  assembly: Assembly | null = null;
  /** Why there is no assembly. */
  obstacle: Health | null = null;
  warnings: string[] = [];
  private written = "";

  constructor(private readonly state: State) {}

  write(always = false): void {
    const { state } = this;
    try {
      const facts = this.facts();
      if (!always && JSON.stringify(facts) === this.written) return;
      if (facts.setup.length > 0)
        replaceFile(state.setup, JSON.stringify({ missing: facts.setup, settingsFile: state.config }, null, 2));
      else rmSync(state.setup, { force: true });
      replaceFile(state.health, fileOf(facts));
      this.written = JSON.stringify(facts);
    } catch (error) {
      this.written = "";
      this.writeFailure(error);
    }
  }

  private facts(): Facts {
    const { router, about } = this.assembly ?? {};
    const { failing, setup } = router?.health() ?? this.obstacle ?? { failing: {}, setup: [] };
    const starting = router
      ? router.feeds().some(({ polledAt, error }) => polledAt === null && error === null)
      : !this.obstacle;
    return {
      status: setup.length > 0 ? "setup" : Object.keys(failing).length > 0 ? "failing" : "healthy",
      starting,
      failing,
      setup,
      warnings: this.warnings,
      ...about,
      paused: router?.state().paused,
      tickets: router?.history.counts(),
    };
  }

  /** A full disk has no room for a new file, but the old one's block can be written over. */
  private writeFailure(error: unknown): void {
    const { health } = this.state;
    const failing = { store: `Its state cannot be used (${messageOf(error)}). If the disk is full, free some space.` };
    const facts: Facts = { status: "failing", starting: false, failing, setup: [], warnings: [] };
    try {
      writeFileSync(health, fileOf({ ...facts, ...this.assembly?.about }).padEnd(statSync(health).size), {
        flag: "r+",
      });
    } catch {
      // The file grows stale, and `status` says so.
    }
  }
}
