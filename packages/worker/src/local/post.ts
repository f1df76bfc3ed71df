/** A local worker's post: the directory through which it and the router find each other. */
import { once } from "node:events";
import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { connect, type Server, type Socket } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import * as z from "zod";
import { type Frame, frameShape } from "../link/link.ts";
import { parseJson } from "../link/messages.ts";

export const LOCAL_LINK = { partLength: 4_000_000, resendMs: 2000 };

export const ordersShape = z.object({
  id: z.string(),
  directory: z.string(),
  transcript: z.string(),
  interactive: z.boolean(),
});
export type Orders = z.infer<typeof ordersShape>;

export function postFiles(post: string): Record<"orders" | "socket" | "journal" | "log" | "pid", string> {
  const [orders, socket, journal, log, pid] = [
    join(post, "orders.json"),
    join(post, "socket"),
    join(post, "journal"),
    join(post, "log"),
    join(post, "pid"),
  ];
  return { orders, socket, journal, log, pid };
}

/** A socket's path holds about a hundred bytes, which a state directory's may use up. A link makes it short. */
async function viaShortPath<T>(post: string, use: (path: string) => Promise<T>): Promise<T> {
  const temporary = mkdtempSync("/tmp/superagent-");
  try {
    symlinkSync(post, join(temporary, "post"));
    return await use(postFiles(join(temporary, "post")).socket);
  } finally {
    rmSync(temporary, { recursive: true });
  }
}

/** Rejects if any worker ever held this post: its socket stays after it. That is why there is never a second. */
export async function takePost(post: string, server: Server): Promise<void> {
  await viaShortPath(post, (path) => once(server.listen(path), "listening"));
}

/** Null when no worker listens there. */
export function callPost(post: string): Promise<Socket | null> {
  return viaShortPath(post, async (path) => {
    const socket = connect(path);
    try {
      await once(socket, "connect");
      return socket.on("error", () => {});
    } catch (error) {
      if (["ENOENT", "ECONNREFUSED", "ECONNRESET"].includes((error as NodeJS.ErrnoException).code ?? "")) return null;
      throw error;
    }
  });
}

export function writeFrame(socket: Socket | undefined, frame: Frame): void {
  socket?.write(`${JSON.stringify(frame)}\n`);
}

export function readFrames(socket: Socket, take: (frame: Frame) => void): void {
  const lines = createInterface({ input: socket }).on("error", () => {});
  lines.on("line", (line) => {
    const frame = parseJson(frameShape, line);
    if (frame) take(frame);
  });
}
