import { Readable, Writable } from "node:stream";
import { client, ndJsonStream, type SessionUpdate } from "@agentclientprotocol/sdk";
import type { Command } from "../agent.ts";
import { launch, type Running } from "../process.ts";

export interface Connection extends Pick<Running, "exited"> {
  /** The reply is the agent's word, to be checked by the caller. */
  request(method: string, params: object): Promise<unknown>;
  notify(method: string, params: object): void;
  close(graceMs: number): Promise<void>;
}

/** JSON-RPC errors keep their substance in `data`. */
export function describeError(error: unknown): string {
  const { message = String(error), data } = error as { message?: string; data?: unknown };
  return data ? `${message}: ${JSON.stringify(data)}` : message;
}

/** Permission requests are no fence, so a worker's are all granted; the judge's are all refused. */
export function connect(
  command: Command,
  permits: boolean,
  updated: (update: SessionUpdate) => void,
): Promise<Connection> {
  const { child, exited, end } = launch(command, "pipe");
  const stream = ndJsonStream(
    Writable.toWeb(child.stdin as Writable),
    Readable.toWeb(child.stdout as Readable) as ReadableStream<Uint8Array>,
  );
  const death = exited.then(({ reason }) => Promise.reject(new Error(`The agent ${reason}`)));
  return new Promise((resolve, reject) => {
    death.catch(reject);
    client({ name: "superagent" })
      .onRequest("session/request_permission", ({ params }) => {
        const wanted = params.options.filter(({ kind }) => kind.startsWith(permits ? "allow" : "reject"));
        const option = wanted.find(({ kind }) => kind.endsWith("once")) ?? wanted[0];
        return { outcome: option ? { outcome: "selected", optionId: option.optionId } : { outcome: "cancelled" } };
      })
      .onNotification("session/update", ({ params }) => updated(params.update))
      .connectWith(stream, async (context) => {
        resolve({
          exited,
          // A closed connection says less than the agent's last words do.
          request: (method, params) =>
            Promise.race([
              death,
              context
                .request(method, params)
                .catch((error: { code?: unknown }) =>
                  typeof error.code === "number" ? Promise.reject(error) : end(2000).then(() => death),
                ),
            ]),
          notify: (method, params) => void context.notify(method, params).catch(() => {}),
          close(graceMs) {
            child.stdin?.end();
            child.kill("SIGTERM");
            return end(graceMs);
          },
        });
        await exited;
      })
      .catch(() => end(2000));
  });
}
