/** A local worker's directory holds the files and the socket through which it and the router find each other. */
import { once } from "node:events";
import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { connect, type Server, type Socket } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod";
import { type Frame, frameSchema } from "../link/link.ts";
import { parseJson } from "../link/messages.ts";

export const LOCAL_LINK = { partLength: 4_000_000, resendMs: 2000 };

export const workerConfigSchema = z.object({
  id: z.string(),
  directory: z.string(),
  transcript: z.string(),
  interactive: z.boolean(),
});
export type WorkerConfig = z.infer<typeof workerConfigSchema>;

export function workerFiles(workerDirectory: string): Record<"config" | "socket" | "journal" | "log" | "pid", string> {
  return {
    config: join(workerDirectory, "orders.json"),
    socket: join(workerDirectory, "socket"),
    journal: join(workerDirectory, "journal"),
    log: join(workerDirectory, "log"),
    pid: join(workerDirectory, "pid"),
  };
}

export function writeWorkerConfig(workerDirectory: string, config: WorkerConfig): void {
  writeFileAtomic.sync(workerFiles(workerDirectory).config, JSON.stringify(config), { fsync: false });
}

/** A socket's path is limited to about 100 bytes, which a deep state directory exceeds. A symlink shortens it. */
async function viaShortPath<T>(workerDirectory: string, use: (path: string) => Promise<T>): Promise<T> {
  const temporary = mkdtempSync("/tmp/superagent-");
  try {
    symlinkSync(workerDirectory, join(temporary, "worker"));
    return await use(workerFiles(join(temporary, "worker")).socket);
  } finally {
    rmSync(temporary, { recursive: true });
  }
}

/** Rejects with EADDRINUSE if any worker ever listened here, since its socket file stays. So none starts twice. */
export async function claimDirectory(workerDirectory: string, server: Server): Promise<void> {
  await viaShortPath(workerDirectory, (path) => once(server.listen(path), "listening"));
}

/** Null when no worker listens there. */
export function connectToWorker(workerDirectory: string): Promise<Socket | null> {
  return viaShortPath(workerDirectory, async (path) => {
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

export function readFrames(socket: Socket, onFrame: (frame: Frame) => void): void {
  const lines = createInterface({ input: socket }).on("error", () => {});
  lines.on("line", (line) => {
    const frame = parseJson(frameSchema, line);
    if (frame) onFrame(frame);
  });
}
