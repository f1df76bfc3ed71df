export { type Delivery, type Finding, startWebhookServer, type WebhookOptions } from "@superagent/forge";
export type { Auth } from "./api/credentials.ts";
export { GITHUB } from "./api/repo.ts";
export type { GitHubSource, GitHubSourceOptions } from "./source.ts";
export { createGitHubSource } from "./source.ts";
