/** A `Cluster` over HTTP. */
import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { type Cluster, type Listing, RefusedError, type Selector } from "./cluster.ts";
import type { Access } from "./kubeconfig.ts";

const REQUEST_MS = 15_000;
const POLL_MS = 500;
const METADATA_ONLY = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json";

interface Reply {
  status: number;
  date: string | undefined;
  body: {
    reason?: string;
    message?: string;
    details?: { kind?: string };
    items?: never[] | null;
    metadata?: { resourceVersion?: string };
  };
}

function remedy({ status, body: { message = "" } }: Reply): string {
  if (status === 401) return "Renew the kubeconfig's credentials.";
  if (/quota/.test(message))
    return "Raise the namespace's quota, lower the requests and limits, or wait for other Pods to end.";
  if (/PodSecurity/.test(message))
    return "The Pod meets the restricted standard, so look for an admission rule that alters it.";
  if (/being terminated/.test(message)) return "Wait until the namespace has gone, or use another.";
  if (/serviceaccount .* not found/.test(message)) return "Create that service account, or correct service_account.";
  if (/ cannot \w+ resource/.test(message))
    return "Grant list, watch, create and delete on pods and secrets in that namespace.";
  return "Correct provider_config, or ask the cluster's administrator.";
}

/** `reload` signs in afresh, after a 401. */
export function connectCluster(
  first: Access,
  reload: () => Promise<Access>,
  namespace: string,
  signal: AbortSignal,
): Cluster & { ensureNamespace(): Promise<void> } {
  const base = `/api/v1/namespaces/${namespace}`;
  const createHint = `kubectl create namespace ${namespace}`;
  let access = first;
  let hasAnswered = false;
  let hasLostTouch = false;
  let mayWatch = true;
  let namespaceIsUnknown = false;
  const pause = (ms: number) => setTimeout(ms, undefined, { signal });

  async function open(
    method: string,
    path: string,
    body?: object,
    accept = "application/json",
    timeout = REQUEST_MS,
  ): Promise<IncomingMessage> {
    const { server, options } = access;
    const headers = { ...options.headers, accept, "content-type": "application/json" };
    const payload = body ? JSON.stringify(body) : "";
    const request = (server.startsWith("http:") ? http : https).request(server + path, {
      ...options,
      method,
      signal,
      timeout,
      headers: { ...headers, "content-length": Buffer.byteLength(payload) },
    });
    request.on("error", () => {}).on("timeout", () => request.destroy(new Error("no answer in time")));
    return (await once(request.end(payload), "response"))[0];
  }

  /** Every request here is safe to repeat. Once the server has answered, its silence is waited out as a restart. */
  async function call(method: string, path: string, body?: object, accept?: string): Promise<Reply> {
    for (let tries = 1, hasReloaded = false; ; tries++) {
      try {
        const response = await open(method, path, body, accept);
        const [status = 0, content] = [response.statusCode, await text(response)];
        hasAnswered = true;
        const reply: Reply = {
          status,
          date: response.headers.date,
          body: content.startsWith("{") ? JSON.parse(content) : {},
        };
        // For a moment after a restart, the server has not loaded its roles and refuses everything.
        const isPassing =
          status === 429 ||
          (status >= 500 && (hasLostTouch || tries < 5)) ||
          (status === 403 && hasLostTouch && tries < 20);
        if (status === 401 && !hasReloaded) [access, hasReloaded] = [await reload(), true];
        else if (!isPassing) return reply;
      } catch (error) {
        signal.throwIfAborted();
        const { code, message } = error as { code?: string; message: string };
        if (!hasAnswered)
          throw new Error(
            `The cluster at ${new URL(access.server).origin} cannot be reached (${code ?? message}). Check the network, and the kubeconfig's context.`,
          );
        [hasLostTouch, tries] = [true, 1];
      }
      await pause(Math.min(100 * tries, 1000));
    }
  }

  function refusal(reply: Reply): Error {
    const { status, body } = reply;
    const hint =
      namespaceIsUnknown && status === 403 && / cannot /.test(body.message ?? "")
        ? ` If the namespace is missing: ${createHint}`
        : "";
    return new (status < 500 ? RefusedError : Error)(
      `The cluster answered ${status}: ${body.message?.slice(0, 1000) ?? "no reason given"}. ${remedy(reply)}${hint}`,
    );
  }

  async function list<T>(kind: string, selector: Selector, accept?: string): Promise<Listing<T>> {
    const reply = await call("GET", `${base}/${kind}?${new URLSearchParams({ ...selector })}`, undefined, accept);
    if (reply.status !== 200 || !reply.body.metadata) throw refusal(reply);
    return {
      items: reply.body.items ?? [],
      version: reply.body.metadata.resourceVersion ?? "",
      now: Date.parse(reply.date ?? "") || null,
    };
  }

  async function createNamespace(): Promise<void> {
    const reply = await call("POST", "/api/v1/namespaces", {
      apiVersion: "v1",
      kind: "Namespace",
      metadata: { name: namespace },
    });
    if (reply.status === 403)
      throw new RefusedError(
        `The namespace ${namespace} does not exist, and this account may not create it. Have someone run: ${createHint}`,
      );
    if (reply.status >= 300 && reply.body.reason !== "AlreadyExists") throw refusal(reply);
  }

  return {
    async ensureNamespace() {
      const reply = await call("GET", base);
      namespaceIsUnknown = reply.status === 403;
      if (reply.status === 404) await createNamespace();
      else if (reply.status !== 200 && !namespaceIsUnknown) throw refusal(reply);
    },
    pods: (selector) => list("pods", selector),
    secrets: (selector) => list("secrets", selector, METADATA_ONLY),
    async create(kind, object) {
      for (let tries = 1; ; tries++) {
        const reply = await call("POST", `${base}/${kind}`, object);
        const { reason, message = "", details } = reply.body;
        if (reply.status < 300) return true;
        if (reason === "AlreadyExists") return false;
        if (details?.kind === "namespaces" && reason === "NotFound" && tries === 1) await createNamespace();
        // A new namespace gets its service account a moment later, and a busy quota can conflict with itself.
        else if (
          (reason === "Conflict" || /serviceaccount "default" not found|status unknown for quota/.test(message)) &&
          tries < 200
        )
          await pause(50);
        else throw refusal(reply);
      }
    },
    async remove(kind, { metadata: { name, uid, resourceVersion } = {} }) {
      const reply = await call("DELETE", `${base}/${kind}/${name}`, { preconditions: { uid, resourceVersion } });
      if (reply.status < 300 || reply.status === 404) return true;
      if (reply.body.reason === "Conflict") return false;
      throw refusal(reply);
    },
    // Whatever ends the watch (a change, a 410, a restart), the caller lists afresh and so misses nothing.
    async changed(selector, resourceVersion) {
      const query = new URLSearchParams({ ...selector, resourceVersion, watch: "true", timeoutSeconds: "25" });
      const response = mayWatch
        ? await open("GET", `${base}/pods?${query}`, undefined, undefined, 2 * REQUEST_MS).catch(() => null)
        : null;
      if (response?.statusCode === 403 && !hasLostTouch) mayWatch = false;
      const first =
        response?.statusCode === 200
          ? await response
              .iterator()
              .next()
              .catch(() => null)
          : null;
      response?.destroy();
      if (!first?.value || String(first.value).includes('"type":"ERROR"')) await pause(mayWatch ? 100 : POLL_MS);
    },
  };
}
