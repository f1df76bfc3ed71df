import { createECDH } from "node:crypto";
import { bech32 } from "@scure/base";

/** Both in hex. Null unless it is an `nsec` that holds a valid key. */
export function decodeKey(nsec: string): { secret: string; pubkey: string } | null {
  try {
    const { prefix, bytes } = bech32.decodeToBytes(nsec.trim());
    if (prefix !== "nsec" || bytes.length !== 32) return null;
    const curve = createECDH("secp256k1");
    curve.setPrivateKey(bytes);
    return { secret: Buffer.from(bytes).toString("hex"), pubkey: curve.getPublicKey("hex", "compressed").slice(2) };
  } catch {
    return null;
  }
}
