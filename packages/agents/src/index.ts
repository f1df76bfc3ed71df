export type {
  AgentListener,
  AgentOptions,
  AgentSession,
  AgentSettings,
  Command,
  Confine,
  Prompt,
  Site,
  StartAgent,
} from "./agent.ts";
