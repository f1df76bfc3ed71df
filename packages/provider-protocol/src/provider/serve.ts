import type { Writable } from "node:stream";
import { decodeKey } from "../keys.ts";
import { identitySecrets, redact } from "../redaction.ts";
import { type ConfigSchema, type DeployDetails, PROTOCOL_VERSION, type Reply, requestSchema } from "../schemas.ts";
import { type Attempt, environmentFor } from "./environment.ts";

const LARGEST_REQUEST = 8 * 2 ** 20;
/** The host kills a provider at 600 s, and a later report would be lost (P-23). */
const DEADLINE_MS = 570_000;

export interface Deployment<Config> {
  /** In hex. Every name and comparison rests on it. */
  pubkey: string;
  config: Config;
  environment(attempt: Attempt): Record<string, string>;
  /** Aborts when it is time to give up. */
  signal: AbortSignal;
  /** Adds to the reply's `details`, whether the deploy then succeeds or fails. */
  report(details: DeployDetails): void;
}

export interface Provider<Config = Record<string, unknown>> {
  name: string;
  version: string;
  description: string;
  /** Its defaults may differ on each call. Without one there is nothing to configure. */
  configSchema?(): ConfigSchema;
  /** Throws what is wrong with a `provider_config`. Without it, `deploy` gets the config as it came. */
  parseConfig?(config: Record<string, unknown>): Config;
  /** Ends with one live instance for the key, and returns its id. What it throws goes to the host as the error. */
  deploy(deployment: Deployment<Config>): Promise<string>;
}

/** P-15, with the leniency of X-7: a blank is unset, and digits count as a number. */
function withNumbers(config: Record<string, unknown>, { properties = {} }: ConfigSchema): Record<string, unknown> {
  const entries = Object.entries(config).flatMap(([name, value]) => {
    if (!["number", "integer"].includes(String(properties[name]?.type)) || typeof value === "number")
      return [[name, value]];
    if (value === null || (typeof value === "string" && !value.trim())) return [];
    if (typeof value === "string" && /^\d+$/.test(value.trim())) return [[name, Number(value)]];
    throw new Error(`provider_config.${name} must be a number.`);
  });
  return Object.fromEntries(entries);
}

function parseJson(text: string): { op?: unknown; agent?: { provider?: unknown } } | null {
  try {
    return JSON.parse(text);
  } catch {
    // The parser's message would quote the request, key and all.
    throw new Error(
      `The request is ${text.trim() ? "not JSON" : "empty"}. Send one JSON object, such as {"op":"info"}.`,
    );
  }
}

/** The reply to one request. Every refusal comes before `deploy` is called, in the reference's order. */
export async function handleRequest<Config>(
  provider: Provider<Config>,
  text: string,
  deadlineMs = DEADLINE_MS,
): Promise<Reply> {
  let secrets: string[] = [];
  const extension: { details?: DeployDetails } = {};
  // Not `AbortSignal.timeout`: Node 20 can collect that signal while only `AbortSignal.any` refers to it.
  const deadline = new AbortController();
  const timer = setTimeout(
    () => deadline.abort(new DOMException("The deploy ran out of time.", "TimeoutError")),
    deadlineMs,
  );
  try {
    const raw = parseJson(text);
    const model = raw?.agent?.provider;
    if (raw?.op === "deploy" && typeof model === "string" && model.trim() === "relay-mesh") {
      throw new Error("relay-mesh exists only on the desktop. Choose another model provider for a remote agent.");
    }
    const { data: request, error } = requestSchema.safeParse(raw);
    const [issue] = error?.issues ?? [];
    if (!request)
      throw new Error(
        `The request is malformed at "${issue?.path.slice(0, 3).join(".")}": ${issue?.message}. This provider answers the ops info and deploy of protocol 1.`,
      );
    const { name, version, description } = provider;
    const schema = provider.configSchema?.() ?? { type: "object", properties: {} };
    if (request.op === "info")
      return { ok: true, name, version, protocol_version: PROTOCOL_VERSION, description, config_schema: schema };

    const { agent } = request;
    // Masking short values, such as "true", would make the message unreadable; the host redacts those too.
    secrets = [
      ...identitySecrets(agent),
      ...Object.values({ ...agent.env_vars, ...agent.launch?.env }).filter(({ length }) => length >= 8),
    ];
    const given = withNumbers(request.provider_config ?? {}, schema);
    const config = provider.parseConfig ? provider.parseConfig(given) : (given as Config);
    const key = decodeKey(agent.private_key_nsec);
    if (!key)
      throw new Error("agent.private_key_nsec is empty or no valid key. Send the agent's key in its bech32 form.");
    const environment = environmentFor(agent);
    const agentId = await provider.deploy({
      pubkey: key.pubkey,
      config,
      environment,
      signal: deadline.signal,
      report(details) {
        extension.details = { ...extension.details, ...details };
      },
    });
    return { ok: true, agent_id: agentId, ...extension };
  } catch (error) {
    return { ok: false, error: redact(error instanceof Error ? error.message : String(error), secrets), ...extension };
  } finally {
    clearTimeout(timer);
  }
}

/** Reads one request and writes one line (P-1, P-2). Exit with code 0 once it resolves. */
export async function serveProvider<Config>(
  provider: Provider<Config>,
  input: AsyncIterable<Buffer>,
  output: Writable,
  deadlineMs?: number,
): Promise<void> {
  const chunks: Buffer[] = [];
  let size = 0;
  // The rest is read too, so that the host's write does not fail.
  for await (const chunk of input) {
    size += chunk.length;
    if (size <= LARGEST_REQUEST) chunks.push(chunk);
  }
  const reply: Reply =
    size > LARGEST_REQUEST
      ? { ok: false, error: "The request is larger than 8 MB. Shorten the agent's variables." }
      : await handleRequest(provider, new TextDecoder().decode(Buffer.concat(chunks)), deadlineMs);
  await new Promise((resolve) => output.write(`${JSON.stringify(reply)}\n`, resolve));
}
