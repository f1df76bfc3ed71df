/** Rewrites an agent's settings so that its model calls go through the gateway, with a stand-in for each key. */
import type { Gateway } from "@superagent/sandbox";
import * as toml from "smol-toml";
import * as z from "zod";
import type { AgentSettings } from "../agent.ts";
import { contentOf } from "../login-files.ts";
import { type Preset, presetFor } from "../presets.ts";
import { piStandIns } from "./pi.ts";

export type AddRoute = Gateway["add"];

export interface StandIns extends Pick<AgentSettings, "files" | "modelEnv"> {
  /** The logins that the gateway cannot carry. The agent holds them, and reaches their hosts itself. */
  direct: string[];
  /** What they need besides `modelUrls`. */
  hosts?: string[];
}

const strings = z.record(z.string(), z.string());
const codexConfigSchema = z.looseObject({
  model_provider: z.string().default("openai"),
  model_providers: z
    .record(
      z.string(),
      z.looseObject({
        base_url: z.string().optional(),
        env_key: z.string().optional(),
        experimental_bearer_token: z.string().optional(),
        requires_openai_auth: z.boolean().optional(),
        http_headers: strings.optional(),
        env_http_headers: strings.optional(),
      }),
    )
    .default({}),
});

export function allowsRemoteTools({ sandbox }: AgentSettings): boolean {
  return sandbox?.network.open ?? true;
}

function unchanged({ files, modelEnv }: AgentSettings, login: string): StandIns {
  return { files, modelEnv, direct: [login] };
}

function without(env: Record<string, string>, names: string[]): Record<string, string> {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !names.includes(name)));
}

function claudeStandIns(settings: AgentSettings, add: AddRoute): StandIns {
  const { primaryApiKey } = JSON.parse(contentOf(settings, ".claude.json"));
  const env: Record<string, string> = {
    ...(primaryApiKey && { ANTHROPIC_API_KEY: primaryApiKey }),
    ...settings.modelEnv,
  };
  // In the order in which Claude Code prefers them.
  const keys = ["ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_API_KEY", "CLAUDE_CODE_OAUTH_TOKEN"];
  const variable = keys.find((name) => env[name]);
  const cloud = /CLAUDE_CODE_USE_(BEDROCK|VERTEX|FOUNDRY)/.exec(Object.keys({ ...settings.env, ...env }).join())?.[0];
  if (cloud || !variable) return unchanged(settings, cloud ?? "Claude Code's own sign-in");
  const lines = [...(env.ANTHROPIC_CUSTOM_HEADERS ?? "").matchAll(/^([\w-]+):\s*(.*)$/gm)];
  const headers = Object.fromEntries(lines.map(([, name, value]) => [name, value]));
  const { url, key } = add({ url: env.ANTHROPIC_BASE_URL ?? "https://api.anthropic.com", key: env[variable], headers });
  return {
    files: { ...settings.files, ...(primaryApiKey && { ".claude.json": JSON.stringify({ primaryApiKey: key }) }) },
    modelEnv: { ...without(env, [...keys, "ANTHROPIC_CUSTOM_HEADERS"]), ANTHROPIC_BASE_URL: url, [variable]: key },
    direct: [],
  };
}

function codexStandIns(settings: AgentSettings, add: AddRoute): StandIns {
  const env = settings.modelEnv;
  const config = codexConfigSchema.parse(toml.parse(settings.files["config.toml"] ?? ""));
  // Codex offers the provider's web search in every call, unless it is told not to.
  if (!allowsRemoteTools(settings)) config.web_search = "disabled";
  const auth = JSON.parse(contentOf(settings, "auth.json"));
  const isBuiltIn = config.model_provider === "openai";
  const builtIn = {
    name: "OpenAI",
    base_url: env.OPENAI_BASE_URL ?? "https://api.openai.com/v1",
    requires_openai_auth: true,
  };
  const provider: (typeof config.model_providers)[string] =
    (isBuiltIn ? builtIn : config.model_providers[config.model_provider]) ?? {};
  const {
    base_url,
    env_key,
    experimental_bearer_token,
    requires_openai_auth,
    http_headers,
    env_http_headers,
    ...rest
  } = provider;
  const signInKey = requires_openai_auth && auth.auth_mode !== "chatgpt" ? auth.OPENAI_API_KEY : undefined;
  const realKey: string | undefined = (env_key ? env[env_key] : (experimental_bearer_token ?? signInKey)) ?? undefined;
  if (!base_url || rest.auth || (!realKey && (requires_openai_auth || env_key))) {
    const files = { ...settings.files, "config.toml": toml.stringify(config) };
    return { files, modelEnv: env, direct: [isBuiltIn ? "Codex's own sign-in" : config.model_provider] };
  }
  const fromEnv = Object.entries(env_http_headers ?? {}).map(([name, variable]) => [
    name,
    env[variable] ?? settings.env[variable],
  ]);
  const headers = { ...http_headers, ...Object.fromEntries(fromEnv.filter(([, value]) => value)) };
  const { url, key } = add({ url: base_url, key: realKey, headers });
  // The built-in provider cannot be redefined, and tries a WebSocket first.
  const id = isBuiltIn ? "superagent" : config.model_provider;
  const providers = { [id]: { ...rest, base_url: url, env_key: "SUPERAGENT_MODEL_KEY", supports_websockets: false } };
  return {
    files: {
      ...settings.files,
      "config.toml": toml.stringify({ ...config, model_provider: id, model_providers: providers }),
      "auth.json": JSON.stringify({ auth_mode: "apikey", OPENAI_API_KEY: key, tokens: null }),
    },
    modelEnv: { SUPERAGENT_MODEL_KEY: key },
    direct: [],
  };
}

function geminiStandIns(settings: AgentSettings, add: AddRoute): StandIns {
  const env = settings.modelEnv;
  if (!env.GEMINI_API_KEY) return unchanged(settings, "Gemini's own sign-in");
  const { url, key } = add({
    url: env.GOOGLE_GEMINI_BASE_URL ?? "https://generativelanguage.googleapis.com",
    key: env.GEMINI_API_KEY,
  });
  const modelEnv = { ...without(env, ["GOOGLE_API_KEY"]), GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: key };
  return { files: settings.files, modelEnv, direct: [] };
}

const BY_AGENT: Record<Preset["name"], (settings: AgentSettings, add: AddRoute) => StandIns> = {
  pi: piStandIns,
  claude: claudeStandIns,
  codex: codexStandIns,
  gemini: geminiStandIns,
  acp: (settings) => unchanged(settings, "an acp: agent's login"),
};

export function standIns(settings: AgentSettings, add: AddRoute): StandIns {
  return BY_AGENT[presetFor(settings.agent).name](settings, add);
}

/** The agent's logins that go past the gateway, so that they lie inside the sandbox and their calls are not counted. */
export function directLogins(settings: AgentSettings): string[] {
  return standIns(settings, () => ({ url: "", key: "" })).direct;
}
