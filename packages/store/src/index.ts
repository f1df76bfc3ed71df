export type { SqliteStore } from "./store.ts";
export { openStore } from "./store.ts";
