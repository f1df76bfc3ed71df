import {
  type Health,
  healthStatus,
  OUTCOMES,
  type Router,
  type SpendingReport,
  spendingReport,
} from "@superagent/engine";
import { Hono } from "hono";
import type Client from "prom-client";
import type { Registry } from "prom-client";
import { type Listening, listen } from "./listen.ts";
import { costToday } from "./views.ts";

export interface MetricsOptions {
  host?: string;
  port: number;
  /** Null while the router waits for setup. */
  router(): Router | null;
}

function condition(health: Health | undefined): string {
  return health ? healthStatus(health) : "setup";
}

/** Sums since the first start. Prometheus' `increase` gives any period's. */
function addTotals({ repositories, total }: SpendingReport, registry: Registry, client: typeof Client): void {
  const metric = (name: string, help: string) => ({ name: `superagent_${name}`, help, registers: [registry] });
  const cost = new client.Counter({ ...metric("cost_dollars_total", "Spending"), labelNames: ["repository", "by"] });
  const outcomes = new client.Counter({
    ...metric("ticket_outcomes_total", "Tickets accepted, and ended in each way"),
    labelNames: ["repository", "outcome"],
  });
  for (const row of repositories) {
    const repository = row.repository ?? "";
    cost.inc({ repository, by: "agents" }, row.agentCost);
    cost.inc({ repository, by: "judge" }, row.judgeCost);
    for (const outcome of OUTCOMES) outcomes.inc({ repository, outcome }, row[outcome]);
  }
  if (total.costOfMerged !== null)
    new client.Gauge(metric("merged_cost_dollars", "The average cost of a merged pull request")).set(
      total.costOfMerged,
    );
}

/** Serves `/livez`, `/healthz` and `/metrics`, and nothing that a person or an agent wrote. */
export async function startMetrics({ host, port, router }: MetricsOptions): Promise<Listening> {
  const client = (await import("prom-client")).default;
  const app = new Hono();
  // A restart mends neither GitHub nor a setting, so this fails only by not answering.
  app.get("/livez", (c) => c.text("up\n"));
  app.get("/healthz", (c) => {
    const health = router()?.health();
    const failing = Object.keys(health?.failing ?? {}).map((part) => part.split(":")[0]);
    return c.json({ status: condition(health), failing }, condition(health) === "healthy" ? 200 : 503);
  });
  app.get("/metrics", async (c) => {
    const registry = new client.Registry();
    const gauge = (name: string, help: string, labelNames: string[] = []) =>
      new client.Gauge({ name: `superagent_${name}`, help, labelNames, registers: [registry] });
    const current = router();
    gauge("healthy", "1 when no part is failing or waiting for setup").set(
      Number(condition(current?.health()) === "healthy"),
    );
    gauge("resident_memory_bytes", "The router's resident memory").set(process.memoryUsage.rss());
    if (current) {
      const { paused, filtered } = current.state();
      const tickets = gauge("tickets", "Tickets by status", ["status"]);
      for (const [status, count] of Object.entries(current.history.counts())) tickets.set({ status }, count);
      gauge("paused", "1 while no run may start").set(Number(paused));
      gauge("filtered", "Triggers by people who are not heard, since the first start").set(filtered);
      gauge("cost_today_dollars", "Spending this UTC day").set(costToday(current, Date.now()));
      gauge("last_poll_timestamp_seconds", "The oldest of the repositories' last good polls").set(
        Math.min(...current.feeds().map(({ polledAt }) => polledAt ?? 0)) / 1000,
      );
      const { history } = current;
      addTotals(
        spendingReport((day) => history.totalsSince?.(day) ?? [], "all", Date.now()),
        registry,
        client,
      );
      const quota = current.quota();
      if (quota) gauge("github_quota_remaining", "Requests left this hour").set(quota.remaining);
    }
    return c.body(await registry.metrics(), 200, { "content-type": registry.contentType });
  });
  return listen(app, host, port);
}
