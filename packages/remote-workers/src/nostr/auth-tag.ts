/** The tag by which an owner vouches for an agent's key (L-6, L-7). */
import { createHash } from "node:crypto";
import { schnorr } from "@noble/curves/secp256k1.js";
import { getPublicKey } from "nostr-tools/pure";

const CLAUSE = /^(kind=|created_at[<>])(0|[1-9]\d*)$/;

export function tagDigest(agent: string, conditions: string): Buffer {
  return createHash("sha256").update(`nostr:agent-auth:${agent}:${conditions}`).digest();
}

export function makeAuthTag(ownerKey: Uint8Array, agent: string): string {
  return JSON.stringify([
    "auth",
    getPublicKey(ownerKey),
    "",
    Buffer.from(schnorr.sign(tagDigest(agent, ""), ownerKey)).toString("hex"),
  ]);
}

function isClause(text: string): boolean {
  const [, name, value] = CLAUSE.exec(text) ?? [];
  return Number(value) <= (name === "kind=" ? 65_535 : 4_294_967_295);
}

/** Null unless it is a valid tag for that agent. */
export function readAuthTag(text: string | undefined, agent: string): { owner: string; tag: string[] } | null {
  try {
    const tag: string[] = JSON.parse(text ?? "");
    const [name, owner = "", conditions = "", signature = ""] = tag;
    const isWellFormed =
      tag.length === 4 &&
      name === "auth" &&
      owner !== agent &&
      /^[0-9a-f]{64} [0-9a-f]{128}$/.test(`${owner} ${signature}`);
    const isValid = isWellFormed && (conditions === "" || conditions.split("&").every(isClause));
    return isValid &&
      schnorr.verify(Buffer.from(signature, "hex"), tagDigest(agent, conditions), Buffer.from(owner, "hex"))
      ? { owner, tag }
      : null;
  } catch {
    return null;
  }
}
