import type { Agent, ClientRequest } from "node:http";
import type { RequestOptions } from "node:https";
import { KubeConfig, type RequestContext } from "@kubernetes/client-node";

type FetchOptions = Awaited<ReturnType<KubeConfig["applyToFetchOptions"]>>;
/** Node hands each request to this method of its agent before the headers are sent. */
type RequestAgent = Agent & { addRequest(request: ClientRequest, ...rest: unknown[]): void };

/**
 * A `KubeConfig` whose requests and watches share one HTTP agent. That saves a TLS handshake on each request, and covers
 * two things that the client's API lacks: a header with several values, and the headers of a refused watch.
 */
export class ClientConfig extends KubeConfig {
  /** What the latest response asked for in `Retry-After`; 0 without one. */
  retryAfterMs = 0;
  private agent: Agent | undefined;

  constructor(private readonly repeatedHeaders: Record<string, string[]>) {
    super();
  }

  override async applySecurityAuthentication(context: RequestContext): Promise<void> {
    await super.applySecurityAuthentication(context);
    context.setAgent(this.sharedAgent(context.getAgent() as RequestAgent));
  }

  override async applyToFetchOptions(options: RequestOptions): Promise<FetchOptions> {
    const fetchOptions = await super.applyToFetchOptions(options);
    return { ...fetchOptions, agent: this.sharedAgent(fetchOptions.agent as RequestAgent) };
  }

  private sharedAgent(fresh: RequestAgent): Agent {
    const addRequest = fresh.addRequest.bind(fresh);
    this.agent ??= Object.assign(fresh, {
      keepAlive: true,
      addRequest: (request: ClientRequest, ...rest: unknown[]) => {
        for (const [name, values] of Object.entries(this.repeatedHeaders)) request.setHeader(name, values);
        request.once("response", ({ headers }) => {
          this.retryAfterMs = Number(headers["retry-after"]) * 1000 || 0;
        });
        addRequest(request, ...rest);
      },
    });
    return this.agent;
  }
}
