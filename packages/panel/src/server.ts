import { createHash, timingSafeEqual } from "node:crypto";
import {
  DECISION_KINDS,
  messageOf,
  PERIODS,
  type Router,
  spendingReport,
  TICKET_FILTERS,
  TICKET_STATUSES,
  type Ticket,
} from "@superagent/engine";
import { type Context, Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import * as z from "zod";
import { builtAsset, ICON, PAGE } from "./assets.ts";
import type { Banner } from "./banners.ts";
import { type Listening, listen } from "./listen.ts";
import { eventStream } from "./stream.ts";
import { readTranscript } from "./transcript.ts";
import { listedTickets, stateView } from "./views.ts";

export interface PanelOptions {
  router: Router;
  /** The API needs it as a bearer token, since agents and other local users can reach the port too. */
  key: string;
  /** 0 picks a free one. */
  port: number;
  /** Shown as they are. */
  settings?: Record<string, unknown>;
  /** Banners for what the router itself cannot know of. */
  banners?(): Banner[];
}

const HEADERS = {
  "content-security-policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "x-content-type-options": "nosniff",
  "referrer-policy": "no-referrer",
  "cache-control": "no-store",
};

const offset = z.coerce.number().int().nonnegative().optional();
const searchSchema = z.object({
  limit: z.coerce.number().int().min(1).max(1000).default(100),
  offset,
  text: z.string().optional(),
  repo: z.string().optional(),
  author: z.string().optional(),
});
const ticketsSchema = searchSchema.extend({ status: z.enum(TICKET_FILTERS).optional() });
const decisionsSchema = searchSchema.extend({ status: z.enum(DECISION_KINDS).optional() });
const reportSchema = z.object({ period: z.enum(PERIODS).default("week") });
const PAGES = ["/", "/ticket", "/tickets", "/decisions", "/report"];
/** In characters. More is too much for a page, and the forge's own has the rest. */
const LONGEST_DIFF = 2_000_000;

function unsupported(what: string): never {
  throw new HTTPException(501, { message: `This router's store cannot ${what}.` });
}

const digest = (text: string) => createHash("sha256").update(text).digest();

/** Serves the page and its API on 127.0.0.1 (S-40). */
export function startPanel({ router, key, port, settings = {}, banners }: PanelOptions): Promise<Listening> {
  const { history } = router;
  const app = new Hono();
  const json = (c: Context, value: unknown) =>
    c.body(router.redact(JSON.stringify(value)), 200, { "content-type": "application/json" });
  function ticketOf(c: Context): Ticket {
    const ticket = history.ticket(c.req.param("id") ?? c.req.query("id") ?? "");
    if (!ticket) throw new HTTPException(404, { message: "There is no such ticket." });
    return ticket;
  }

  app.use(async (c, next) => {
    for (const [name, value] of Object.entries(HEADERS)) c.header(name, value);
    // Any other Host is a web site's own name that it has pointed at this machine (DNS rebinding).
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(c.req.header("host") ?? ""))
      return c.json({ error: "Use 127.0.0.1 or localhost." }, 403);
    return next();
  });
  app.use("/api/*", async (c, next) => {
    if (c.req.header("x-superagent-request") !== "1")
      return c.json({ error: "Send the header x-superagent-request: 1." }, 403);
    return next();
  });
  // A ticket's unguessable id is key enough to stop it.
  app.post("/api/tickets/:id/stop", (c) => {
    // The router goes first, since it can also stop a ticket that cannot be read.
    const stopped = router.stop(c.req.param("id"), c.req.query("from") === "cli" ? "the command line" : "the panel");
    if (!stopped) ticketOf(c);
    return json(c, { stopped });
  });
  app.use("/api/*", async (c, next) => {
    if (timingSafeEqual(digest(c.req.header("authorization") ?? ""), digest(`Bearer ${key}`))) return next();
    return c.json({ error: "The panel's key is missing or wrong. Open the page with `superagent panel`." }, 401);
  });

  // Read now, since an upgrade replaces the files with a page that expects another API.
  const script = builtAsset("page.js");
  const styles = builtAsset("page.css");
  void Promise.allSettled([script, styles]);
  app.on("GET", PAGES, (c) => c.html(PAGE));
  app.get("/icon.svg", (c) => c.body(ICON, 200, { "content-type": "image/svg+xml" }));
  app.get("/page.js", async (c) => c.body(await script, 200, { "content-type": "text/javascript" }));
  app.get("/page.css", async (c) => c.body(await styles, 200, { "content-type": "text/css" }));

  app.get("/api/state", (c) => json(c, stateView(router, Date.now(), banners?.())));
  app.get("/api/settings", (c) => json(c, settings));
  app.get("/api/sources", (c) => json(c, router.feeds()));
  app.get("/api/tickets", (c) => {
    const query = ticketsSchema.parse(c.req.query());
    const status = TICKET_STATUSES.find((one) => one === query.status);
    const isSearch = query.text || query.repo || query.author || query.status !== status;
    const found = isSearch ? history.searchTickets?.(query) : history.tickets({ ...query, status });
    return json(c, listedTickets(router, found ?? unsupported("search"), Date.now()));
  });
  app.get("/api/decisions", (c) => {
    const query = decisionsSchema.parse(c.req.query());
    const isSearch = query.text || query.repo || query.author || query.status;
    return json(c, (isSearch ? history.searchDecisions?.(query) : history.decisions(query)) ?? unsupported("search"));
  });
  app.get("/api/report", (c) => {
    const totalsSince = (day: string) => history.totalsSince?.(day) ?? unsupported("add up spending");
    return json(c, spendingReport(totalsSince, reportSchema.parse(c.req.query()).period, Date.now()));
  });
  app.get("/api/ticket", (c) => {
    const ticket = ticketOf(c);
    const [listed] = listedTickets(router, [ticket], Date.now());
    return json(c, { ...listed, timeline: history.timeline({ ticket: ticket.id }) });
  });
  app.get("/api/transcript", async (c) => {
    const range = z.object({ after: offset, before: offset }).parse(c.req.query());
    return json(c, await readTranscript(router.transcriptFile(ticketOf(c).id), range));
  });
  app.get("/api/diff", async (c) => {
    // It is redacted first, since a cut could halve a secret.
    const whole = await router.diff(ticketOf(c).id, c.req.raw.signal);
    const diff = whole === null ? null : router.redact(whole);
    return c.json({ diff: diff?.slice(0, LONGEST_DIFF) ?? null, cut: (diff?.length ?? 0) > LONGEST_DIFF });
  });
  app.get("/api/changes", (c) => c.body(eventStream(router), 200, { "content-type": "text/event-stream" }));
  app.post("/api/tickets/:id/retry", (c) => json(c, { retried: router.retry(ticketOf(c).id) }));
  app.post("/api/executor/pause", async (c) => {
    const { paused } = z.object({ paused: z.boolean() }).parse(await c.req.json().catch(() => null));
    router.setPaused(paused);
    return json(c, { paused });
  });

  app.onError((error, c) =>
    error instanceof z.ZodError
      ? c.json({ error: z.prettifyError(error) }, 400)
      : c.json({ error: router.redact(messageOf(error)) }, error instanceof HTTPException ? error.status : 500),
  );
  return listen(app, "127.0.0.1", port);
}
