import type { EffectRow } from "../model/effects.ts";

interface Lane {
  rows: EffectRow[];
  controller: AbortController;
}

/** Runs effects: those of one lane one at a time and in order, different lanes side by side. */
export class Lanes {
  private readonly lanes = new Map<string, Lane>();
  private readonly draining = new Set<Promise<void>>();

  /** `perform` returns once the effect is done or its signal has aborted. It never rejects. */
  constructor(private readonly perform: (row: EffectRow, signal: AbortSignal) => Promise<void>) {}

  add(row: EffectRow): void {
    const waiting = this.lanes.get(row.lane);
    if (waiting) {
      waiting.rows.push(row);
      return;
    }
    const lane = { rows: [row], controller: new AbortController() };
    this.lanes.set(row.lane, lane);
    const drained: Promise<void> = Promise.resolve()
      .then(() => this.drain(row.lane, lane))
      .finally(() => this.draining.delete(drained));
    this.draining.add(drained);
  }

  private async drain(name: string, lane: Lane): Promise<void> {
    const { signal } = lane.controller;
    for (let row = lane.rows[0]; row && !signal.aborted; row = lane.rows[0]) {
      await this.perform(row, signal);
      lane.rows.shift();
    }
    if (this.lanes.get(name) === lane) this.lanes.delete(name);
  }

  /** How many effects a lane holds, the one under way included. */
  length(name: string): number {
    return this.lanes.get(name)?.rows.length ?? 0;
  }

  cancel(name: string): void {
    this.lanes.get(name)?.controller.abort();
    this.lanes.delete(name);
  }

  async close(): Promise<void> {
    for (const name of [...this.lanes.keys()]) this.cancel(name);
    await Promise.all(this.draining);
  }
}
