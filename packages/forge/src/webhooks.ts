/** Gitea signs and names its deliveries as GitHub does, so one server takes both forges'. */
import { createHmac, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import * as z from "zod";
import { sameLogin } from "./reading/admission.ts";
import type { Repo } from "./repo.ts";

/** GitHub sends nothing larger. */
const MAX_DELIVERY_BYTES = 25 * 1024 * 1024;
/** A body is held until its signature is checked. One larger than this is not, and wakes every repository. */
const MAX_PARSED_BYTES = 1024 * 1024;
const MIN_WAKE_GAP_MS = 500;

const payloadShape = z.object({ repository: z.object({ id: z.number().optional(), full_name: z.string() }) });

/** All that is taken from a delivery. It only says which poll is worth making now. */
export interface Delivery {
  /** Absent when the delivery names none. */
  repository?: z.infer<typeof payloadShape>["repository"];
  /** `other` may concern a pull request's commits, checks or reviews. */
  about: "comment" | "issue" | "other";
}

const SUBJECTS = new Map<unknown, Delivery["about"]>([
  ["issue_comment", "comment"],
  ["issues", "issue"],
]);

/** GitHub sends JSON, or by default a form with the JSON in `payload`. */
function repositoryIn(body: string): Delivery["repository"] {
  const json = body.startsWith("payload=") ? new URLSearchParams(body).get("payload") : body;
  try {
    return payloadShape.parse(JSON.parse(json ?? "")).repository;
  } catch {
    return undefined;
  }
}

/** Tells the pollers that a delivery concerns, and gives their feeds. */
export function wakePollers(
  pollers: ReadonlyMap<string, { repo: Repo; wake(about: Delivery["about"]): void }>,
  { repository, about }: Delivery,
): string[] {
  const concerned = [...pollers].filter(
    ([, { repo }]) => !repository || repository.id === repo.info.id || sameLogin(repository.full_name, repo.name),
  );
  for (const [, poller] of concerned) poller.wake(about);
  return concerned.map(([feed]) => feed);
}

export interface WebhookOptions {
  port: number;
  /** Every interface by default. */
  host?: string;
  secret: string;
  /** Called at once for a signed delivery, and then at most twice a second for those like it. */
  wake(delivery: Delivery): void;
}

export async function startWebhookServer({
  port,
  host,
  secret,
  wake,
}: WebhookOptions): Promise<{ port: number; close(): void }> {
  /** The deliveries that have just been passed on, and whether one like each has come since. */
  const bursts = new Map<string, boolean>();
  function wakeThrottled(delivery: Delivery): void {
    const key = JSON.stringify(delivery);
    const isRepeat = bursts.has(key);
    bursts.set(key, isRepeat);
    if (isRepeat) return;
    wake(delivery);
    setTimeout(() => {
      const cameAgain = bursts.get(key);
      bursts.delete(key);
      if (cameAgain) wakeThrottled(delivery);
    }, MIN_WAKE_GAP_MS).unref();
  }

  async function statusFor(request: IncomingMessage): Promise<number> {
    if (request.method !== "POST") return 405;
    const signature = /^sha256=([0-9a-f]{64})$/.exec(String(request.headers["x-hub-signature-256"]))?.[1];
    if (!signature) return 401;
    if (Number(request.headers["content-length"]) > MAX_DELIVERY_BYTES) return 413;
    const hmac = createHmac("sha256", secret);
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of request.iterator({ destroyOnReturn: false })) {
      size += chunk.length;
      if (size > MAX_DELIVERY_BYTES) return 413;
      hmac.update(chunk);
      if (size <= MAX_PARSED_BYTES) chunks.push(chunk);
    }
    if (!timingSafeEqual(hmac.digest(), Buffer.from(signature, "hex"))) return 401;
    wakeThrottled({
      repository: repositoryIn(Buffer.concat(chunks).toString()),
      about: SUBJECTS.get(request.headers["x-github-event"]) ?? "other",
    });
    return 202;
  }

  const server = createServer({ requestTimeout: 30_000 }, (request, response) => {
    statusFor(request).then(
      (status) => response.writeHead(status, { connection: "close" }).end(),
      () => response.destroy(),
    );
  });
  await once(server.listen(port, host), "listening");
  return { port: (server.address() as AddressInfo).port, close: () => server.close().closeAllConnections() };
}
