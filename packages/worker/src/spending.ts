import type { Usage } from "@superagent/engine";

/** Adds up what is spent, so that the router gets one report for each interval and not one for each model call. */
export class SpendingReporter {
  private unreported: Usage | null = null;

  constructor(
    private readonly intervalMs: number,
    private readonly report: (usage: Usage) => void,
  ) {}

  add({ cost, tokens }: Usage): void {
    if (!this.unreported) setTimeout(() => this.flush(), this.intervalMs).unref();
    const before = this.unreported ?? { cost: null, tokens: 0 };
    this.unreported = { cost: cost === null ? before.cost : (before.cost ?? 0) + cost, tokens: before.tokens + tokens };
  }

  flush(): void {
    if (this.unreported) this.report(this.unreported);
    this.unreported = null;
  }
}
