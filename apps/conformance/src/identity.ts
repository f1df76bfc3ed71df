import { createHash, randomBytes } from "node:crypto";
import { schnorr } from "@noble/curves/secp256k1.js";
import { nsecEncode } from "nostr-tools/nip19";
import { generateSecretKey, getPublicKey } from "nostr-tools/pure";

export interface Identity {
  nsec: string;
  pubkey: string;
  owner: string;
  ownerKey: Uint8Array;
  tag: string;
  /** The value of a variable that stands for a model's key. */
  planted: string;
  /** What no output may hold. */
  secrets: string[];
}

/** New keys for an agent and its owner. They give access to nothing. */
export function newIdentity(): Identity {
  const [key, ownerKey] = [generateSecretKey(), generateSecretKey()];
  const [pubkey, owner] = [getPublicKey(key), getPublicKey(ownerKey)];
  const signature = Buffer.from(
    schnorr.sign(createHash("sha256").update(`nostr:agent-auth:${pubkey}:`).digest(), ownerKey),
  ).toString("hex");
  const [nsec, planted] = [nsecEncode(key), `planted-${randomBytes(8).toString("hex")}`];
  return {
    nsec,
    pubkey,
    owner,
    ownerKey,
    planted,
    tag: JSON.stringify(["auth", owner, "", signature]),
    secrets: [nsec.slice(5), Buffer.from(key).toString("hex"), planted],
  };
}

export interface DeployRequest {
  op: string;
  agent: Record<string, unknown> & {
    launch: Record<string, unknown> & { env: Record<string, string>; policy_env: Record<string, string> };
  };
  provider_config: Record<string, unknown>;
}

/** A valid request, with every field present. */
export function deployRequest(
  { nsec, tag, owner, planted }: Identity,
  relay: string,
  config: Record<string, unknown>,
  command = "true",
): DeployRequest {
  const launch = {
    command,
    args: ["--one", "two"],
    env: { MODEL_API_KEY: planted },
    policy_env: { BUZZ_ACP_LAZY_POOL: "true" },
    owner_pubkey: owner,
  };
  const agent = {
    name: "Conformance",
    relay_url: relay,
    private_key_nsec: nsec,
    auth_tag: tag,
    agent_command: command,
    agent_args: [],
    system_prompt: "informational-prompt",
    model: "informational-model",
    provider: "informational-provider",
    turn_timeout_seconds: 240,
    idle_timeout_seconds: 450,
    max_turn_duration_seconds: 1800,
    parallelism: 2,
    respond_to: "owner-only",
    respond_to_allowlist: [],
    env_vars: { MODEL_API_KEY: planted },
    launch,
  };
  return { op: "deploy", agent, provider_config: { ...config } };
}
