import type { Agent } from "@superagent/provider-protocol";
import { makeAuthTag } from "../nostr/auth-tag.ts";
import type { Keyring, WorkerKey } from "./keyring.ts";

/** What is the same for all of a router's workers. */
export interface WorkerTerms {
  relayUrl: string;
  isRelayBuiltIn: boolean;
  silenceMs: number;
  orphanMs: number;
}

/** What a provider is told (H-19, H-20, H-25): a key, a relay and an owner. The task and all other secrets go over the link. */
export function agentFor(
  { nsec, pubkey }: WorkerKey,
  label: string,
  { ownerKey, owner }: Keyring,
  { relayUrl, isRelayBuiltIn, silenceMs, orphanMs }: WorkerTerms,
): Agent {
  const name = `superagent ${label.split(" ")[0]}`;
  const policy_env = {
    BUZZ_ACP_RELAY_OBSERVER: "true",
    BUZZ_ACP_LAZY_POOL: "true",
    BUZZ_ACP_SESSION_TITLE: name,
    // In milliseconds and with the unit: the host masks these values in a provider's output, so they must be distinctive.
    SUPERAGENT_HEARTBEAT: `${Math.ceil(silenceMs / 3)}ms`,
    SUPERAGENT_ORPHAN_AFTER: `${Math.ceil(orphanMs)}ms`,
    ...(isRelayBuiltIn && { SUPERAGENT_RELAY: "built-in" }),
  };
  return {
    name,
    relay_url: relayUrl,
    private_key_nsec: nsec,
    auth_tag: makeAuthTag(ownerKey, pubkey),
    agent_command: "superagent-worker",
    agent_args: [],
    system_prompt: null,
    model: null,
    provider: null,
    turn_timeout_seconds: 0,
    idle_timeout_seconds: null,
    max_turn_duration_seconds: null,
    parallelism: 1,
    respond_to: "owner-only",
    respond_to_allowlist: [],
    env_vars: {},
    launch: { command: "superagent-worker", args: [], env: {}, policy_env, owner_pubkey: owner },
  };
}
