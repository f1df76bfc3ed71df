/** A `Cluster` on the Kubernetes client, with retries and with a remedy for each refusal. */
import { setTimeout } from "node:timers/promises";
import {
  ApiException,
  type ConfigurationOptions,
  CoreV1Api,
  type HttpInfo,
  Observable,
  type V1ListMeta,
  type V1Status,
  Watch,
} from "@kubernetes/client-node";
import type { ClientConfig } from "./client-config.ts";
import { type Cluster, type Listing, QuotaError, RefusedError, type Selector } from "./cluster.ts";

const REQUEST_MS = 15_000;
const WATCH_SECONDS = 25;
const POLL_MS = 500;
const METADATA_ONLY = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json";

/** A request's result, or the `Status` with which the server refused it. */
type Reply<T> = { code: number; value?: T; status: V1Status };
type Request<T> = (api: CoreV1Api, options: ConfigurationOptions) => Promise<T>;

/** Only the message tells the kinds of 403 apart. */
function remedy({ code, status: { message = "" } }: Reply<unknown>): string {
  if (code === 401) return "Renew the kubeconfig's credentials.";
  if (/quota/.test(message))
    return "Raise the namespace's quota, lower the requests and limits, or wait for other Pods to end.";
  if (/PodSecurity/.test(message))
    return "The Pod meets the restricted standard, so look for an admission rule that alters it.";
  if (/security context constraint/.test(message)) return 'Set run_as_user to "auto", so that OpenShift chooses it.';
  if (/being terminated/.test(message)) return "Wait until the namespace has gone, or use another.";
  if (/serviceaccount .* not found/.test(message)) return "Create that service account, or correct service_account.";
  if (/ cannot \w+ resource/.test(message))
    return "Grant list, watch, create and delete on pods and secrets in that namespace.";
  return "Correct provider_config, or ask the cluster's administrator.";
}

/** The client gives the body as text, and a proxy's may be no JSON. */
function statusOf({ body }: ApiException<string>): V1Status {
  try {
    return { ...JSON.parse(body) };
  } catch {
    return {};
  }
}

/** `signIn` is called again after a 401, since a token may have expired. */
export function connectCluster(
  first: ClientConfig,
  signIn: () => Promise<ClientConfig>,
  namespace: string,
  signal: AbortSignal,
): Cluster & { ensureNamespace(): Promise<void> } {
  const createHint = `kubectl create namespace ${namespace}`;
  let config = first;
  let hasAnswered = false;
  let hasLostConnection = false;
  let mayWatch = true;
  let namespaceIsUnknown = false;
  /** Waits at least as long as the server has asked. */
  const pause = (ms: number) => setTimeout(Math.max(ms, config.retryAfterMs), undefined, { signal });

  async function attempt<T>(request: Request<T>, accept?: string): Promise<Reply<T>> {
    const timeout = new AbortController();
    const timer = globalThis.setTimeout(() => timeout.abort(), REQUEST_MS);
    const options: ConfigurationOptions = {
      middleware: [
        {
          pre(context) {
            context.setSignal(AbortSignal.any([signal, timeout.signal]));
            if (accept) context.setHeaderParam("Accept", accept);
            return new Observable(Promise.resolve(context));
          },
          post: (response) => new Observable(Promise.resolve(response)),
        },
      ],
    };
    try {
      return { code: 200, value: await request(config.makeApiClient(CoreV1Api), options), status: {} };
    } catch (error) {
      if (error instanceof ApiException) return { code: error.code, status: statusOf(error) };
      throw timeout.signal.aborted ? new Error("no answer in time") : error;
    } finally {
      clearTimeout(timer);
    }
  }

  /** Every request here is safe to repeat. Once the server has answered, a lost connection is waited out as a restart. */
  async function call<T>(request: Request<T>, accept?: string): Promise<Reply<T>> {
    let hasSignedInAgain = false;
    for (let tries = 1; ; tries++) {
      const reply = await attempt(request, accept).catch(({ code, message }: NodeJS.ErrnoException) => {
        signal.throwIfAborted();
        if (hasAnswered) return null;
        throw new Error(
          `The cluster at ${new URL(config.getCurrentCluster()?.server ?? "").origin} cannot be reached (${code ?? message}). Check the network, and the kubeconfig's context.`,
        );
      });
      hasAnswered = true;
      if (!reply) {
        hasLostConnection = true;
        tries = 1;
      } else if (reply.code === 401 && !hasSignedInAgain) {
        config = await signIn();
        hasSignedInAgain = true;
      } else if (!isTransient(reply.code, tries)) return reply;
      await pause(Math.min(100 * tries, 1000));
    }
  }

  function isTransient(code: number, tries: number): boolean {
    if (code >= 500) return hasLostConnection || tries < 5;
    // For a moment after a restart, the server has not loaded its roles and refuses everything.
    return code === 429 || (code === 403 && hasLostConnection && tries < 20);
  }

  function refusal(reply: Reply<unknown>): Error {
    const { message = "no reason given" } = reply.status;
    const mayBeMissing = namespaceIsUnknown && reply.code === 403 && / cannot /.test(message);
    const hint = mayBeMissing ? ` If the namespace is missing: ${createHint}` : "";
    const text = `The cluster answered ${reply.code}: ${message.slice(0, 1000)}. ${remedy(reply)}${hint}`;
    if (reply.code >= 500) return new Error(text);
    return /exceeded quota/.test(message) ? new QuotaError(text) : new RefusedError(text);
  }

  async function list<T>(
    request: Request<HttpInfo<{ items: T[]; metadata?: V1ListMeta }>>,
    accept?: string,
  ): Promise<Listing<T>> {
    const reply = await call(request, accept);
    if (!reply.value?.data.metadata) throw refusal(reply);
    const { data, headers } = reply.value;
    return {
      items: data.items ?? [],
      version: data.metadata?.resourceVersion ?? "",
      now: Date.parse(headers.date ?? "") || null,
    };
  }

  async function createNamespace(): Promise<void> {
    const body = { apiVersion: "v1", kind: "Namespace", metadata: { name: namespace } };
    const reply = await call((api, options) => api.createNamespace({ body }, options));
    if (reply.code === 403)
      throw new RefusedError(
        `The namespace ${namespace} does not exist, and this account may not create it. Have someone run: ${createHint}`,
      );
    if (reply.code >= 300 && reply.status.reason !== "AlreadyExists") throw refusal(reply);
  }

  /** Resolves true at the first change, and false if the watch ends without one. */
  async function watchOnce(selector: Selector, resourceVersion: string): Promise<boolean> {
    const ended = new AbortController();
    const changed = new Promise<boolean>((resolve) => {
      const onDone = (error: { statusCode?: number } | null): void => {
        if (error?.statusCode === 403 && !hasLostConnection) mayWatch = false;
        resolve(false);
      };
      const query = { ...selector, resourceVersion, timeoutSeconds: WATCH_SECONDS };
      new Watch(config)
        .watch(`/api/v1/namespaces/${namespace}/pods`, query, (type) => resolve(type !== "ERROR"), onDone)
        .then((watch) => {
          if (ended.signal.aborted) watch.abort();
          else ended.signal.addEventListener("abort", () => watch.abort());
        }, onDone);
    });
    // The client's watch has no time limit and takes no signal.
    const timeout = setTimeout(WATCH_SECONDS * 1000 + 5000, false, { signal: AbortSignal.any([signal, ended.signal]) });
    return Promise.race([changed, timeout]).finally(() => ended.abort());
  }

  return {
    async ensureNamespace() {
      const reply = await call((api, options) => api.readNamespace({ name: namespace }, options));
      namespaceIsUnknown = reply.code === 403;
      if (reply.code === 404) await createNamespace();
      else if (reply.code !== 200 && !namespaceIsUnknown) throw refusal(reply);
    },
    pods: (selector) => list((api, options) => api.listNamespacedPodWithHttpInfo({ namespace, ...selector }, options)),
    secrets: (selector) =>
      list((api, options) => api.listNamespacedSecretWithHttpInfo({ namespace, ...selector }, options), METADATA_ONLY),
    async create(kind, body) {
      const method = kind === "pods" ? "createNamespacedPod" : "createNamespacedSecret";
      for (let tries = 1; ; tries++) {
        const reply = await call<unknown>((api, options) => api[method]({ namespace, body }, options));
        const { reason, message = "", details } = reply.status;
        if (reply.code < 300) return true;
        if (reason === "AlreadyExists") return false;
        // A new namespace gets its service account a moment later, and a busy quota can conflict with itself.
        const isTooEarly =
          reason === "Conflict" || /serviceaccount "default" not found|status unknown for quota/.test(message);
        if (details?.kind === "namespaces" && reason === "NotFound" && tries === 1) await createNamespace();
        else if (isTooEarly && tries < 200) await pause(50);
        else throw refusal(reply);
      }
    },
    async remove(kind, { metadata: { name = "", uid, resourceVersion } = {} }) {
      const method = kind === "pods" ? "deleteNamespacedPod" : "deleteNamespacedSecret";
      const body = { preconditions: { uid, resourceVersion } };
      const reply = await call<unknown>((api, options) => api[method]({ namespace, name, body }, options));
      if (reply.code < 300 || reply.code === 404) return true;
      if (reply.status.reason === "Conflict") return false;
      throw refusal(reply);
    },
    // Whatever ends the watch (a change, a 410, a restart), the caller lists afresh and so misses nothing.
    async changed(selector, resourceVersion) {
      if (!mayWatch || !(await watchOnce(selector, resourceVersion))) await pause(POLL_MS);
    },
  };
}
