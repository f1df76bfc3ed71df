import { Readable, Writable } from "node:stream";
import { client, ndJsonStream, type SessionUpdate } from "@agentclientprotocol/sdk";
import type { RunningProcess } from "@superagent/sandbox";

export interface Connection extends Pick<RunningProcess, "exited"> {
  /** The caller must validate the reply. Rejects with `AgentExited` if the agent's process ends first. */
  request(method: string, params: object): Promise<unknown>;
  notify(method: string, params: object): void;
  close(graceMs: number): Promise<void>;
}

export class AgentExited extends Error {}

/** JSON-RPC errors keep their substance in `data`. */
export function describeError(error: unknown): string {
  const { message = String(error), data } = error as { message?: string; data?: unknown };
  return data ? `${message}: ${JSON.stringify(data)}` : message;
}

/** Agents act without asking too, so permission requests protect nothing. A worker's are granted, the judge's refused. */
export function connect(
  { child, exited, end }: RunningProcess,
  grantsPermissions: boolean,
  onUpdate: (update: SessionUpdate) => void,
): Promise<Connection> {
  const stream = ndJsonStream(
    Writable.toWeb(child.stdin as Writable),
    Readable.toWeb(child.stdout as Readable) as ReadableStream<Uint8Array>,
  );
  const failOnExit = exited.then(({ reason }) => Promise.reject(new AgentExited(`The agent ${reason}`)));
  return new Promise((resolve, reject) => {
    failOnExit.catch(reject);
    client({ name: "superagent" })
      .onRequest("session/request_permission", ({ params }) => {
        const wanted = params.options.filter(({ kind }) => kind.startsWith(grantsPermissions ? "allow" : "reject"));
        const option = wanted.find(({ kind }) => kind.endsWith("once")) ?? wanted[0];
        return { outcome: option ? { outcome: "selected", optionId: option.optionId } : { outcome: "cancelled" } };
      })
      .onNotification("session/update", ({ params }) => onUpdate(params.update))
      .connectWith(stream, async (context) => {
        resolve({
          exited,
          // If the connection closed, wait for the exit: its stderr says more than "connection closed".
          request: (method, params) =>
            Promise.race([
              failOnExit,
              context
                .request(method, params)
                .catch((error: { code?: unknown }) =>
                  typeof error.code === "number" ? Promise.reject(error) : end(2000).then(() => failOnExit),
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
