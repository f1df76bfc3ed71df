export type { RemoteHost, RemoteHostOptions } from "./host/host.ts";
export { createRemoteHost } from "./host/host.ts";
export type { Relay, RelayOptions } from "./nostr/relay.ts";
export { startRelay } from "./nostr/relay.ts";
export { harnessProgram } from "./programs.ts";
