import { decode } from "nostr-tools/nip19";
import { getPublicKey } from "nostr-tools/pure";
import { readAuthTag } from "../nostr/auth-tag.ts";

/** L-8. */
const PRESENCE_MS = 30_000;

export interface LaunchEnvironment {
  key: Uint8Array;
  pubkey: string;
  relayUrl: string;
  owner: string;
  authTag?: string[];
  nonce: string;
  /** Infinite when there is no limit. */
  idleMs: number;
  /** How often it announces itself. */
  heartbeatMs: number;
  /** How long it goes on while no router answers. */
  orphanMs: number;
  /** The relay is not the built-in one, and so limits rates and sizes. */
  isPaced: boolean;
  /** The machine's own variables, for the agent. The launcher's are not among them. */
  machine: Record<string, string>;
}

function readKey(text: string): { key: Uint8Array; pubkey: string } {
  try {
    const decoded = /^[0-9a-f]{64}$/i.test(text) ? Buffer.from(text, "hex") : decode(text).data;
    return { key: decoded as Uint8Array, pubkey: getPublicKey(decoded as Uint8Array) };
  } catch {
    throw new Error(
      "BUZZ_PRIVATE_KEY is empty or no valid key. This program is started by a Buzz provider, which sets it.",
    );
  }
}

/** What a launcher gives a harness (L-1, L-10, L-12). Throws what is missing. */
export function readLaunch(
  env: Record<string, string | undefined>,
  idleSeconds = env.BUZZ_ACP_EXIT_AFTER_INACTIVITY,
): LaunchEnvironment {
  const { key, pubkey } = readKey(env.BUZZ_PRIVATE_KEY?.trim() ?? "");
  const relayUrl = env.BUZZ_RELAY_URL?.trim() ?? "";
  if (!/^wss?:\/\//.test(relayUrl) || !URL.canParse(relayUrl))
    throw new Error("BUZZ_RELAY_URL must be the relay's ws:// or wss:// address.");
  const authorization = readAuthTag(env.BUZZ_AUTH_TAG, pubkey);
  const owner = authorization?.owner ?? env.BUZZ_ACP_AGENT_OWNER?.trim().toLowerCase() ?? "";
  if (!/^[0-9a-f]{64}$/.test(owner))
    throw new Error("It has no owner. Set a valid BUZZ_AUTH_TAG, or BUZZ_ACP_AGENT_OWNER.");
  if (!/^\d*$/.test(idleSeconds ?? "")) throw new Error("The idle limit must be a whole number of seconds.");
  const machine = Object.entries(env).flatMap(([name, value]) =>
    value === undefined || /^(BUZZ|NOSTR|SUPERAGENT|KUBERNETES)_/.test(name) ? [] : [[name, value]],
  );
  return {
    key,
    pubkey,
    relayUrl,
    owner,
    authTag: authorization?.tag,
    machine: Object.fromEntries(machine),
    nonce: env.BUZZ_MANAGED_AGENT_START_NONCE || crypto.randomUUID(),
    idleMs: Number(idleSeconds) * 1000 || Infinity,
    orphanMs: Number.parseInt(env.SUPERAGENT_ORPHAN_AFTER ?? "", 10) || Infinity,
    heartbeatMs: Math.min(Number.parseInt(env.SUPERAGENT_HEARTBEAT ?? "", 10) || PRESENCE_MS, PRESENCE_MS),
    isPaced: env.SUPERAGENT_RELAY !== "built-in",
  };
}
