/** The one interface behind which every agent works. */
import type { RunOutcome, TranscriptEntry, Usage } from "@superagent/engine";
import { limitsSchema, networkRulesSchema, priceSchema, type Refusal } from "@superagent/sandbox";
import * as z from "zod";
import { mcpServerSchema } from "./mcp-servers.ts";
import type { AgentTool } from "./tools.ts";

const strings = z.array(z.string());

/** Which agent runs, and what it may do. Plain JSON, so that it can travel to a worker. It holds secrets. */
export const agentSettingsSchema = z.object({
  /** `pi`, `claude`, `codex`, `gemini` or `acp:<command line>`. */
  agent: z.string(),
  model: z.string().optional(),
  /** Holds the agents' own logins and the trusted caches. No ticket's agent can reach it. */
  home: z.string(),
  /** The operator's model settings and API keys, by their names in the agent's settings folder. */
  files: z.record(z.string(), z.string()),
  /** The operator's registry settings without their credentials, by their paths in a home directory. */
  homeFiles: z.record(z.string(), z.string()).default({}),
  /** The whole environment of every command at a site, built from an allow-list. */
  env: z.record(z.string(), z.string()),
  /** The model's keys and addresses, which only the agent's own program gets. */
  modelEnv: z.record(z.string(), z.string()).default({}),
  /** Hosts or URLs that the agent's program may reach with a login that the gateway cannot carry. One on loopback becomes a forwarded port. */
  modelUrls: strings.default([]),
  /** The operator's own prices, by model. */
  prices: z.record(z.string(), priceSchema).optional(),
  /** Values to keep out of transcripts. */
  secrets: strings,
  /** The real paths of the operator's skills. */
  skills: strings.optional(),
  /** The operator's own instructions, for every ticket's brief. */
  instructions: z.string().optional(),
  mcpServers: z.record(z.string(), mcpServerSchema).optional(),
  blocked: strings,
  allowDelegation: z.boolean(),
  /** Null runs without the sandbox. `hide` names what must stay out of reach wherever it lies: the state, token files. */
  sandbox: z
    .object({
      read: strings,
      write: strings,
      hide: strings,
      network: networkRulesSchema,
      limits: limitsSchema.optional(),
    })
    .nullable(),
});
export type AgentSettings = z.infer<typeof agentSettingsSchema>;

/** The folders in which one ticket's agent works. */
export interface Site {
  workspace: string;
  /** Belongs to the agents package: the conversation, among other things. It outlives a worker. */
  directory: string;
  /** Further paths to be read inside the sandbox: the mirrors, attached images. */
  read: string[];
  /** Names the trusted cache of which the site's own starts as a copy: a repository's name, say. */
  trustedCache?: string;
  /** The directory is removed once the agent has ended. */
  isTemporary?: boolean;
  /** Called once for each host that the proxy refuses to a command. */
  onRefused?(refusal: Refusal): void;
}

/** Text for the agent, with the number of the last ticket message in it. */
export interface Prompt {
  seq: number;
  text: string;
}

export interface AgentListener {
  /** A person began a run from the terminal. */
  resumed(): void;
  /** The conversation now holds the prompt with this number. */
  had(seq: number): void;
  /** What was spent since the last call. */
  spent(usage: Usage): void;
  transcript(entry: TranscriptEntry): void;
  /** The run is over. A report counts only if the agent had no prompt after making it. It carries no `work`. */
  settled(outcome: RunOutcome): void;
}

export interface AgentSession {
  /** False when the conversation is new, so that the agent must be told everything. */
  continued: boolean;
  /** Begins a run, or joins the one that a person began. Exactly one `settled` follows, unless the agent dies. */
  run(prompt: Prompt): void;
  /** Adds to the run under way. If that settles first, or the agent cannot be steered, the prompt is dropped. */
  steer(prompt: Prompt): void;
  interrupt(): void;
  /** Ends the agent, by force once the grace period is over. */
  close(graceMs: number): Promise<void>;
  /** Resolves, with the reason, once the agent is gone. */
  exited: Promise<string>;
}

export interface AgentOptions {
  settings: AgentSettings;
  site: Site;
  /**
   * Resolves once the workspace is filled. The agent's program starts before that, since both take time, but its
   * conversation opens only then: it reads the repository's instructions.
   */
  filled?: Promise<unknown>;
  /** The agent takes over this process's terminal, where a person can read along and type. */
  interactive: boolean;
  /** Besides `ticket_report`. */
  tools?: AgentTool[];
  /** Leaves any earlier conversation behind. */
  startsAfresh?: boolean;
  /** Asked before each model call. Returns the reason to refuse it, if there is one. */
  refusal?(): string | null;
  listener: AgentListener;
  signal: AbortSignal;
}
