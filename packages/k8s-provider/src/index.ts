export type { Config } from "./config.ts";
export type { KubernetesOptions, PruneOptions } from "./provider.ts";
export { kubernetesProvider, pruneNamespace } from "./provider.ts";
