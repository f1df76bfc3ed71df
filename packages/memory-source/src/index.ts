export type { TicketHandle, TicketMessage } from "./conversation.ts";
export type { MemorySource, MemorySourceOptions, Submission } from "./source.ts";
export { createMemorySource } from "./source.ts";
