import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { nsecEncode } from "nostr-tools/nip19";
import { generateSecretKey, getPublicKey } from "nostr-tools/pure";
import { writePrivateFile } from "./private-file.ts";

export interface WorkerKey {
  pubkey: string;
  nsec: string;
}

export function newWorkerKey(): WorkerKey {
  const key = generateSecretKey();
  return { pubkey: getPublicKey(key), nsec: nsecEncode(key) };
}

/** The router's own key, and the keys that its relay admits. A trial beside a running router shares these. */
export class Keyring {
  readonly ownerKey: Uint8Array;
  readonly owner: string;
  private readonly admitted: string;

  constructor(directory: string) {
    const file = join(directory, "owner.key");
    if (!existsSync(file)) writePrivateFile(file, Buffer.from(generateSecretKey()).toString("hex"));
    this.ownerKey = Buffer.from(readFileSync(file, "utf8").trim(), "hex");
    this.owner = getPublicKey(this.ownerKey);
    this.admitted = join(directory, "admitted");
  }

  admittedKeys(): string[] {
    return existsSync(this.admitted) ? readdirSync(this.admitted).filter((name) => /^[0-9a-f]{64}$/.test(name)) : [];
  }

  admits(pubkey: string): boolean {
    return existsSync(join(this.admitted, pubkey));
  }

  admit(pubkey: string): void {
    if (!this.admits(pubkey)) writePrivateFile(join(this.admitted, pubkey), "");
  }

  revoke(pubkey: string): void {
    rmSync(join(this.admitted, pubkey), { force: true });
  }
}
