import { createHmac, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";

/** GitHub sends nothing larger. */
const MAX_DELIVERY_BYTES = 25 * 1024 * 1024;
const MIN_WAKE_GAP_MS = 500;

export interface WebhookOptions {
  port: number;
  /** Every interface by default. */
  host?: string;
  secret: string;
  /** Called at once for a signed delivery, and then at most twice a second. */
  wake(): void;
}

/** A delivery's content is never read or kept: it only says that a poll is worth making now. */
export async function startWebhookServer({
  port,
  host,
  secret,
  wake,
}: WebhookOptions): Promise<{ port: number; close(): void }> {
  let pause: NodeJS.Timeout | null = null;
  let wakeAgain = false;
  function wakeThrottled(): void {
    wakeAgain = pause !== null;
    if (pause) return;
    wake();
    pause = setTimeout(() => {
      pause = null;
      if (wakeAgain) wakeThrottled();
    }, MIN_WAKE_GAP_MS).unref();
  }

  async function statusFor(request: IncomingMessage): Promise<number> {
    if (request.method !== "POST") return 405;
    const signature = /^sha256=([0-9a-f]{64})$/.exec(String(request.headers["x-hub-signature-256"]))?.[1];
    if (!signature) return 401;
    if (Number(request.headers["content-length"]) > MAX_DELIVERY_BYTES) return 413;
    const hmac = createHmac("sha256", secret);
    let size = 0;
    for await (const chunk of request.iterator({ destroyOnReturn: false })) {
      size += chunk.length;
      if (size > MAX_DELIVERY_BYTES) return 413;
      hmac.update(chunk);
    }
    if (!timingSafeEqual(hmac.digest(), Buffer.from(signature, "hex"))) return 401;
    wakeThrottled();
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
