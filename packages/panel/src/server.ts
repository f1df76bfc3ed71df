import { createHash, timingSafeEqual } from "node:crypto";
import { messageOf, type Router } from "@superagent/engine";
import { type Context, Hono } from "hono";
import * as z from "zod";
import { builtAsset, ICON, PAGE } from "./assets.ts";
import { type Listening, listen } from "./listen.ts";
import { readTranscript } from "./transcript.ts";
import { stateView, ticketView } from "./views.ts";

export interface PanelOptions {
  router: Router;
  /** The API needs it as a bearer token, since agents and other local users can reach the port too. */
  key: string;
  /** 0 picks a free one. */
  port: number;
  /** Shown as they are. */
  settings?: Record<string, unknown>;
}

const HEADERS = {
  "content-security-policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "x-content-type-options": "nosniff",
  "referrer-policy": "no-referrer",
  "cache-control": "no-store",
};

const offset = z.coerce.number().int().nonnegative().optional();
const pageShape = z.object({ limit: z.coerce.number().int().min(1).max(1000).default(100), offset });
const ticketsShape = pageShape.extend({
  status: z.enum(["queued", "running", "publishing", "waiting", "review", "ended"]).optional(),
});
const digest = (text: string) => createHash("sha256").update(text).digest();

/** Serves the page and its API on 127.0.0.1 (S-40). */
export function startPanel({ router, key, port, settings = {} }: PanelOptions): Promise<Listening> {
  const { history } = router;
  const app = new Hono();
  const json = (c: Context, value: unknown) =>
    c.body(router.redact(JSON.stringify(value)), 200, { "content-type": "application/json" });
  const unknown = (c: Context) => c.json({ error: "There is no such ticket." }, 404);

  app.use(async (c, next) => {
    for (const [name, value] of Object.entries(HEADERS)) c.header(name, value);
    // Any other name is a web page's, resolved to this machine.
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
    if (!history.ticket(c.req.param("id"))) return unknown(c);
    return json(c, {
      stopped: router.stop(c.req.param("id"), c.req.query("from") === "cli" ? "the command line" : "the panel"),
    });
  });
  app.use("/api/*", async (c, next) => {
    if (timingSafeEqual(digest(c.req.header("authorization") ?? ""), digest(`Bearer ${key}`))) return next();
    return c.json({ error: "The panel's key is missing or wrong. Open the page with `superagent panel`." }, 401);
  });

  // Read now, since an upgrade replaces the files with a page that expects another API.
  const script = builtAsset("page.js");
  const styles = builtAsset("page.css");
  void Promise.allSettled([script, styles]);
  app.on("GET", ["/", "/ticket"], (c) => c.html(PAGE));
  app.get("/icon.svg", (c) => c.body(ICON, 200, { "content-type": "image/svg+xml" }));
  app.get("/page.js", async (c) => c.body(await script, 200, { "content-type": "text/javascript" }));
  app.get("/page.css", async (c) => c.body(await styles, 200, { "content-type": "text/css" }));

  app.get("/api/state", (c) => json(c, stateView(router, Date.now())));
  app.get("/api/settings", (c) => json(c, settings));
  app.get("/api/sources", (c) => json(c, router.feeds()));
  app.get("/api/tickets", (c) =>
    json(
      c,
      history.tickets(ticketsShape.parse(c.req.query())).map((ticket) => ticketView(ticket, Date.now())),
    ),
  );
  app.get("/api/decisions", (c) => json(c, history.decisions(pageShape.parse(c.req.query()))));
  app.get("/api/ticket", (c) => {
    const ticket = history.ticket(c.req.query("id") ?? "");
    return ticket
      ? json(c, { ...ticketView(ticket, Date.now()), timeline: history.timeline({ ticket: ticket.id }) })
      : unknown(c);
  });
  app.get("/api/transcript", async (c) => {
    const ticket = history.ticket(c.req.query("id") ?? "");
    const range = z.object({ after: offset, before: offset }).parse(c.req.query());
    return ticket ? json(c, await readTranscript(router.transcriptFile(ticket.id), range)) : unknown(c);
  });
  app.get("/api/changes", (c) => c.body(changes(router), 200, { "content-type": "text/event-stream" }));
  app.post("/api/tickets/:id/retry", (c) =>
    history.ticket(c.req.param("id")) ? json(c, { retried: router.retry(c.req.param("id")) }) : unknown(c),
  );
  app.post("/api/executor/pause", async (c) => {
    const { paused } = z.object({ paused: z.boolean() }).parse(await c.req.json().catch(() => null));
    router.setPaused(paused);
    return json(c, { paused });
  });

  app.onError((error, c) =>
    error instanceof z.ZodError
      ? c.json({ error: z.prettifyError(error) }, 400)
      : c.json({ error: router.redact(messageOf(error)) }, 500),
  );
  return listen(app, "127.0.0.1", port);
}

/** One event whenever something has changed. A reader that is slow gets fewer. */
function changes(router: Router): ReadableStream<Uint8Array> {
  let unsubscribe = () => {};
  return new ReadableStream({
    start(stream) {
      const tell = () => void (stream.desiredSize && stream.enqueue(Buffer.from("data: changed\n\n")));
      unsubscribe = router.subscribe(tell);
      tell();
    },
    cancel: () => unsubscribe(),
  });
}
