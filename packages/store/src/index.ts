export { tryLock } from "./lock.ts";
export type { SqliteStore } from "./store.ts";
export { openStore } from "./store.ts";
