export type { Auth } from "./api/credentials.ts";
export { GITHUB } from "./api/repo.ts";
export type { Finding } from "./rights.ts";
export type { GitHubSource, GitHubSourceOptions } from "./source.ts";
export { createGitHubSource } from "./source.ts";
export type { Delivery, WebhookOptions } from "./webhooks.ts";
export { startWebhookServer } from "./webhooks.ts";
