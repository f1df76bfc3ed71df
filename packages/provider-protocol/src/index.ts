export type { ProviderConfig } from "./host/config.ts";
export { checkConfig, completeConfig, KEY_WARNING, mergeVariables } from "./host/config.ts";
export type { Discovery, SearchPath } from "./host/discovery.ts";
export { discoverProviders, resolveProvider } from "./host/discovery.ts";
export type { Deployed, ProviderCall } from "./host/gate.ts";
export { deployAgent, ProviderError, providerInfo } from "./host/gate.ts";
export type { Invocation, Outcome } from "./host/invoke.ts";
export { invoke } from "./host/invoke.ts";
export type { Attempt } from "./provider/environment.ts";
export type { Deployment, Provider } from "./provider/serve.ts";
export { handleRequest, serveProvider } from "./provider/serve.ts";
export { proxyFor, THIS_MACHINE } from "./proxy.ts";
export { redact } from "./redaction.ts";
export type { Agent, ConfigSchema, DeployDelay, DeployDetails, Info, Reply } from "./schemas.ts";
export {
  agentSchema,
  deployReplySchema,
  failureSchema,
  infoReplySchema,
  jsonSchemas,
  PROTOCOL_VERSION,
  requestSchema,
} from "./schemas.ts";
