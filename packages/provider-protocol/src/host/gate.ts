import { createHash, randomUUID } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import * as z from "zod";
import { identitySecrets, redact, variableValues } from "../redaction.ts";
import {
  type Agent,
  agentSchema,
  type DeployDetails,
  deployReplySchema,
  failureSchema,
  type Info,
  infoReplySchema,
  PROTOCOL_VERSION,
} from "../schemas.ts";
import { checkConfig } from "./config.ts";
import { resolveProvider } from "./discovery.ts";
import { invoke, LIMITS } from "./invoke.ts";

export interface ProviderCall {
  /** The `<id>` of `buzz-backend-<id>`. */
  id: string;
  /** The host's environment. Discovery reads its `PATH` and `HOME`, and the provider gets all of it. */
  env: Record<string, string | undefined>;
  hostDirectory?: string;
  /** A path from an earlier discovery, to be used if it is still a candidate. */
  savedPath?: string;
  cwd?: string;
  signal?: AbortSignal;
}

export interface Deployed {
  /** Save it as `backend_agent_id`. It says "deployed", and nothing about being alive. */
  agentId: string;
  path: string;
  /** Of the very bytes that were given the key. */
  sha256: string;
  details?: DeployDetails;
}

/** A call that failed. The message names the provider's file; `reason` does not, and so can be shown to others. */
export class ProviderError extends Error {
  constructor(
    readonly reason: string,
    readonly details: DeployDetails = {},
    file?: string,
  ) {
    super(file ? `${file}: ${reason}` : reason);
  }
}

function redactDetails(details: DeployDetails | undefined, secrets: string[]): DeployDetails | undefined {
  return details?.replaced ? { ...details, replaced: redact(details.replaced, secrets).slice(0, 1000) } : details;
}

function firstJson(stdout: string): unknown {
  for (const text of [...stdout.split("\n"), stdout]) {
    try {
      const value = JSON.parse(text);
      if (typeof value?.ok === "boolean") return value;
    } catch {
      // A provider may log before it answers.
    }
  }
  return undefined;
}

/** H-8. Every message that it throws is redacted. */
async function callProvider(
  file: string,
  request: { op: "info" | "deploy" },
  call: ProviderCall,
  secrets: string[] = [],
): Promise<unknown> {
  const timeoutMs = request.op === "info" ? LIMITS.infoMs : LIMITS.deployMs;
  const { code, timedOut, stdout, stderr } = await invoke(
    file,
    `${JSON.stringify({ ...request, request_id: randomUUID() })}\n`,
    { ...call, timeoutMs },
  );
  if (timedOut) throw new Error(`It gave no answer to ${request.op} in ${timeoutMs / 1000} s.`);
  const reply = code === 0 ? firstJson(stdout) : undefined;
  const how = code === 0 ? "gave no JSON reply" : code === null ? "was killed" : `exited with code ${code}`;
  if (reply === undefined)
    throw new Error(`It ${how}. ${Buffer.from(redact(stderr, secrets)).toString("utf8", 0, 4096).trim()}`.trim());
  const { data: failure } = failureSchema.safeParse(reply);
  if (failure) throw new ProviderError(redact(failure.error, secrets), redactDetails(failure.details, secrets));
  return reply;
}

/** H-10. */
async function requestInfo(file: string, call: ProviderCall): Promise<Info> {
  const reply = await callProvider(file, { op: "info" }, call);
  const version = (reply as { protocol_version?: unknown }).protocol_version;
  if (version !== PROTOCOL_VERSION) {
    const theirs =
      version === undefined
        ? "names no protocol version"
        : `speaks protocol version ${redact(JSON.stringify(version)).slice(0, 40)}`;
    throw new Error(`It ${theirs}, and this host speaks version ${PROTOCOL_VERSION}. Update one of the two.`);
  }
  const { data, error } = infoReplySchema.safeParse(
    JSON.parse(JSON.stringify(reply), (_, value) => (typeof value === "string" ? redact(value) : value)),
  );
  if (!data) throw new Error(`Its info reply is malformed: ${z.prettifyError(error)}`);
  return data;
}

async function withProviderPath<T>(call: ProviderCall, work: (path: string) => Promise<T>): Promise<T> {
  const { path, shadowed } = resolveProvider(
    call.id,
    { ...call.env, hostDirectory: call.hostDirectory },
    call.savedPath,
  );
  return work(path).catch((error: Error) => {
    call.signal?.throwIfAborted();
    const file = shadowed.length > 0 ? `${path} (which hides ${shadowed.join(", ")})` : path;
    throw new ProviderError(error.message, error instanceof ProviderError ? error.details : {}, file);
  });
}

/** What a provider says of itself, for a form. It is no substitute for the check that `deployAgent` makes (H-11). */
export function providerInfo(call: ProviderCall): Promise<Info> {
  return withProviderPath(call, (path) => requestInfo(path, call));
}

/**
 * Starts an agent, or finds it running (H-21), through the pre-secret gate (H-9): the provider is copied, and only the
 * copy that has just named a supported version is given the key.
 */
export async function deployAgent(call: ProviderCall, given: Agent, config: unknown): Promise<Deployed> {
  checkConfig(config);
  const agent = agentSchema.parse(given);
  if (!agent.private_key_nsec.trim()) throw new Error("The agent has no private key, so it is not deployed.");
  if (agent.provider?.trim() === "relay-mesh")
    throw new Error("relay-mesh exists only on the desktop. Choose another model provider for a remote agent.");
  const secrets = [...identitySecrets(agent), ...variableValues(agent)];

  return withProviderPath(call, async (path) => {
    const directory = await mkdtemp(join(call.env.TMPDIR ?? tmpdir(), "buzz-provider-"));
    try {
      const staged = join(directory, "provider");
      const hash = createHash("sha256");
      const source = createReadStream(path, { highWaterMark: 2 ** 20 }).on("data", (chunk) => hash.update(chunk));
      await pipeline(source, createWriteStream(staged, { mode: 0o500, flags: "wx", highWaterMark: 2 ** 22 }));
      await requestInfo(staged, call);
      const request = { op: "deploy", agent, provider_config: config } as const;
      const { data } = deployReplySchema.safeParse(await callProvider(staged, request, call, secrets));
      if (!data) throw new Error("Its reply has no agent_id.");
      const details = redactDetails(data.details, secrets);
      return { agentId: redact(data.agent_id, secrets), path, sha256: hash.digest("hex"), details };
    } finally {
      await rm(directory, { recursive: true, force: true });
    }
  });
}
