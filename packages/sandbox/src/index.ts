export type { Command, RunningProcess } from "./process.ts";
export { launch } from "./process.ts";
export type { FileAccess } from "./rules.ts";
export { realPath } from "./rules.ts";
export { SANDBOX_FIX, sandboxed } from "./sandbox.ts";
export type { BlockedCommand } from "./shims.ts";
export { writeShims } from "./shims.ts";
