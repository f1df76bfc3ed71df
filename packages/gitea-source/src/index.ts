export { GITEA } from "./repo.ts";
export type { GiteaSource, GiteaSourceOptions } from "./source.ts";
export { createGiteaSource } from "./source.ts";
