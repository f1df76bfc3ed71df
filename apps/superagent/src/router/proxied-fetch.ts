import { Agent, Pool, ProxyAgent, fetch as undiciFetch } from "undici";

/** A `fetch` that trusts `ca`. It asks for each origin's proxy, since logs and attachments redirect to other hosts. */
export function createFetch(proxyTo: (origin: string) => string | undefined, ca: string[] | undefined): typeof fetch {
  const factory = (origin: string | URL) => {
    const uri = proxyTo(String(origin));
    return uri ? new ProxyAgent({ uri, requestTls: { ca }, proxyTls: { ca } }) : new Pool(origin, { connect: { ca } });
  };
  const dispatcher = new Agent({ factory });
  // The same API, under the types of another version of undici.
  return (url, init) => undiciFetch(url as string, { ...(init as object), dispatcher }) as unknown as Promise<Response>;
}
