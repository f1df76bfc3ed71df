import type { V1Pod } from "@kubernetes/client-node";
import type { Kind, KubeObject } from "./objects.ts";

export interface Listing<T> {
  items: T[];
  version: string;
  /** The API server's time, from the reply's `Date`. Null without a usable one. */
  now: number | null;
}

export interface Selector {
  labelSelector?: string;
  fieldSelector?: string;
}

/** One namespace. Every read is current: none names a resource version (K-24). */
export interface Cluster {
  pods(selector: Selector): Promise<Listing<V1Pod>>;
  /** Their metadata only. */
  secrets(selector: Selector): Promise<Listing<KubeObject>>;
  /** False when the name is taken. Rejects with a `RefusedError` when it was certainly not created. */
  create(kind: Kind, object: KubeObject): Promise<boolean>;
  /** Deletes it only as it was read. False when it has changed since; true when it is gone already. */
  remove(kind: Kind, object: KubeObject): Promise<boolean>;
  /** Resolves when the Pods may have changed since that listing. */
  changed(selector: Selector, version: string): Promise<void>;
}

/** The server said no, so nothing was changed. */
export class RefusedError extends Error {}

/** The namespace's quota is full. */
export class QuotaError extends RefusedError {}

export const byName = (name: string | undefined): Selector => ({ fieldSelector: `metadata.name=${name}` });
