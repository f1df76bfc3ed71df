import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import https, { type RequestOptions } from "node:https";
import { json } from "node:stream/consumers";
import { KubeConfig } from "@kubernetes/client-node/dist/config.js";

/** The runner's own client for the cluster. It reads only the kubeconfig that it was given. */
export class Admin {
  private constructor(
    private readonly server: string,
    private readonly options: RequestOptions,
  ) {}

  static async connect(kubeconfig: string): Promise<Admin> {
    const config = new KubeConfig();
    const options: RequestOptions = {};
    try {
      config.loadFromFile(kubeconfig);
      await config.applyToHTTPSOptions(options);
    } catch {
      // The library's message may quote a token.
      throw new Error(
        `The kubeconfig ${kubeconfig} cannot be used. Check it with \`kubectl --kubeconfig ${kubeconfig} version\`.`,
      );
    }
    if (options.agent) Object.assign(options.agent, { keepAlive: true });
    const admin = new Admin(config.getCurrentCluster()?.server ?? "", options);
    await admin
      .call("GET", "/version")
      .catch((error: Error) =>
        Promise.reject(new Error(`The cluster of ${kubeconfig} does not answer: ${error.message}`)),
      );
    return admin;
  }

  async open(method: string, path: string, body: string, headers: Record<string, string>): Promise<IncomingMessage> {
    const all = { ...this.options.headers, ...headers, "content-length": Buffer.byteLength(body) };
    const request = (this.server.startsWith("http:") ? http : https).request(this.server + path, {
      ...this.options,
      method,
      headers: all,
    });
    return (await once(request.on("error", () => {}).end(body), "response"))[0];
  }

  /** Null for what is not there. */
  async call<T>(method: string, path: string, body?: object): Promise<T | null> {
    const type = method === "PATCH" ? "application/merge-patch+json" : "application/json";
    const response = await this.open(method, path, body ? JSON.stringify(body) : "", { "content-type": type });
    const reply = (await json(response)) as T & { message?: string };
    if (response.statusCode === 404) return null;
    if (Number(response.statusCode) >= 300)
      throw new Error(`the runner's own ${method} ${path} failed: ${reply.message}`);
    return reply;
  }
}
