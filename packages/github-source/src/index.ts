export type { Auth, Identity } from "./api/credentials.ts";
export type { Finding } from "./diagnosis.ts";
export { createMirrors } from "./git/mirrors.ts";
export type { Branches, MirrorOptions, Mirrors, Pushed, Remote } from "./git/types.ts";
export type { GitHubSource, GitHubSourceOptions } from "./source.ts";
export { createGitHubSource } from "./source.ts";
export type { WebhookOptions } from "./webhooks.ts";
export { startWebhookServer } from "./webhooks.ts";
