/** What differs from one agent program to the next. */
import { SetupError } from "@superagent/engine";
import { parse } from "shell-quote";

export interface Preset {
  name: "pi" | "claude" | "codex" | "gemini" | "acp";
  argv: string[];
  install: string;
  /** Its settings folder, as it lies in a home directory, and the variable that moves it. */
  folder: string;
  folderVariable?: string;
  /** The file in that folder that holds its login. */
  loginFile?: string;
  /** Runs its own sign-in. */
  loginArgv: string[];
  /** Where in that folder it keeps conversations. */
  conversations: string[];
  /** The operator's variables that reach it. */
  passes: RegExp;
  env: Record<string, string>;
  modelVariable?: string;
  /** The ACP modes for a worker and for the judge. In their starting modes, some agents have a model review each tool call. */
  modes?: { worker: string; judge: string };
}

const PI_PROVIDERS =
  "ANT_LING|OPENAI|AZURE_OPENAI|DEEPSEEK|NVIDIA|GEMINI|GROQ|CEREBRAS|XAI|FIREWORKS|TOGETHER|BASETEN|OPENROUTER|AI_GATEWAY|ZAI|ZAI_CODING_CN|MISTRAL|MINIMAX|MOONSHOT|OPENCODE|KIMI|META";

const PRESETS: Preset[] = [
  {
    name: "pi",
    argv: ["pi"],
    install: "npm install -g @earendil-works/pi-coding-agent (it needs Node 22.19)",
    folder: ".pi/agent",
    folderVariable: "PI_CODING_AGENT_DIR",
    loginFile: "auth.json",
    loginArgv: ["pi", "--no-session", "--no-extensions"],
    conversations: [],
    passes: new RegExp(
      `^((${PI_PROVIDERS})_API_KEY|ANTHROPIC_(API_KEY|AUTH_TOKEN|OAUTH_TOKEN)|AZURE_OPENAI_\\w+|AWS_BEARER_TOKEN_BEDROCK|AWS_REGION)$`,
    ),
    env: { PI_OFFLINE: "1", PI_TELEMETRY: "0" },
  },
  {
    name: "claude",
    argv: ["claude-agent-acp"],
    install: "npm install -g @agentclientprotocol/claude-agent-acp",
    folder: ".claude",
    folderVariable: "CLAUDE_CONFIG_DIR",
    loginFile: ".credentials.json",
    loginArgv: ["claude-agent-acp", "--cli", "auth", "login"],
    conversations: ["projects"],
    passes: /^(ANTHROPIC_\w+|CLAUDE_CODE_OAUTH_TOKEN)$/,
    env: {
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_AUTOUPDATER: "1",
      DISABLE_TELEMETRY: "1",
      ENABLE_TOOL_SEARCH: "false",
    },
    modelVariable: "ANTHROPIC_MODEL",
    modes: { worker: "default", judge: "default" },
  },
  {
    name: "codex",
    argv: ["codex-acp"],
    install: "npm install -g @agentclientprotocol/codex-acp",
    folder: ".codex",
    folderVariable: "CODEX_HOME",
    loginFile: "auth.json",
    loginArgv: ["codex-acp", "cli", "login"],
    conversations: ["sessions"],
    passes: /^(OPENAI_(API_KEY|BASE_URL)|CODEX_API_KEY)$/,
    env: { NO_BROWSER: "1" },
    // Its own sandbox cannot start inside ours, and would keep it from committing.
    modes: { worker: "agent-full-access", judge: "read-only" },
  },
  {
    name: "gemini",
    argv: ["gemini", "--acp"],
    install: "npm install -g @google/gemini-cli",
    folder: ".gemini",
    folderVariable: "GEMINI_CLI_HOME",
    loginFile: "oauth_creds.json",
    loginArgv: ["gemini"],
    conversations: ["tmp", "projects.json"],
    passes: /^(GEMINI_API_KEY|GOOGLE_(API_KEY|GEMINI_BASE_URL|CLOUD_PROJECT|CLOUD_LOCATION))$/,
    env: { GEMINI_CLI_TRUST_WORKSPACE: "true", NO_BROWSER: "1" },
    modelVariable: "GEMINI_MODEL",
    modes: { worker: "default", judge: "default" },
  },
];

/** The agents that have a preset, and the program that each needs. */
export const agentPrograms: Record<string, string> = Object.fromEntries(
  PRESETS.map(({ name, argv }) => [name, argv[0] ?? name]),
);

/** Whether any agent takes its model's key or address from this variable. */
export function isModelVariable(name: string): boolean {
  return PRESETS.some(({ passes }) => passes.test(name));
}

export function presetFor(agent: string): Preset {
  const preset = PRESETS.find(({ name }) => name === agent);
  if (preset) return preset;
  const argv = agent.startsWith("acp:") ? parse(agent.slice(4), (name) => `$${name}`) : [];
  if (argv.length === 0 || !argv.every((word) => typeof word === "string")) {
    throw new SetupError(
      `"${agent}" is no agent.`,
      "Set AGENT to pi, claude, codex, gemini, or acp: and a plain command line.",
    );
  }
  return {
    name: "acp",
    argv,
    install: "",
    folder: ".acp",
    loginArgv: ["sh"],
    conversations: ["."],
    passes: /^$/,
    env: {},
  };
}
