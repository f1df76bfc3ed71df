/** What is taken from the operator's own agent settings: the choice of model, and API keys. Never a login that refreshes. */
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { SetupError } from "@superagent/engine";
import * as toml from "smol-toml";
import stripJsonComments from "strip-json-comments";
import * as z from "zod";
import type { Preset } from "./presets.ts";

export interface OperatorFiles {
  files: Record<string, string>;
  secrets: string[];
  /** Variables to which the files refer. */
  variables: string[];
}

type Env = Record<string, string | undefined>;
type Json = Record<string, unknown>;

const providersSchema = z.record(
  z.string(),
  z.looseObject({
    apiKey: z.string().optional(),
    env_key: z.string().optional(),
    experimental_bearer_token: z.string().optional(),
  }),
);
const keySchema = z.looseObject({ type: z.literal("api_key"), key: z.string() });

export function readSettingsFile(file: string): Json {
  if (!existsSync(file)) return {};
  try {
    const text = new TextDecoder().decode(readFileSync(file));
    return file.endsWith(".toml")
      ? toml.parse(text)
      : JSON.parse(stripJsonComments(text || "{}", { trailingCommas: true }));
  } catch {
    // A parser's message would quote the file, keys and all.
    throw new SetupError(`${file} cannot be parsed.`, "Mend it: some of the agent's settings are taken from there.");
  }
}

function pick(from: Json, keys: string): Json {
  return Object.fromEntries(keys.split(" ").flatMap((key) => (key in from ? [[key, from[key]]] : [])));
}

function piFiles(folder: string, env: Env): OperatorFiles {
  const secrets: string[] = [];
  // The operator's own command, such as a password manager's, would not work inside the sandbox.
  const resolve = (key: string): string => {
    try {
      const value = key.startsWith("!")
        ? execSync(key.slice(1), { env, encoding: "utf8", timeout: 30_000, stdio: "pipe" }).trim()
        : key;
      if (!value.startsWith("$")) secrets.push(value);
      return value;
    } catch {
      throw new SetupError(`A key command in ${folder} failed.`, "Make it work, or put the key itself there.");
    }
  };
  const models = readSettingsFile(join(folder, "models.json"));
  const providers = providersSchema.catch({}).parse(models.providers);
  for (const provider of Object.values(providers)) provider.apiKey &&= resolve(provider.apiKey);
  const keys = Object.entries(readSettingsFile(join(folder, "auth.json"))).flatMap(([name, entry]) => {
    const { data } = keySchema.safeParse(entry);
    return data ? [[name, { ...data, key: resolve(data.key) }]] : [];
  });
  const settings = pick(
    readSettingsFile(join(folder, "settings.json")),
    "defaultProvider defaultModel defaultThinkingLevel retry theme",
  );
  const files = {
    "models.json": JSON.stringify({ ...models, providers }),
    "auth.json": JSON.stringify(Object.fromEntries(keys)),
    // Keeping a parked worker's cache warm would spend money that no ticket counts.
    "settings.json": JSON.stringify({ ...settings, cacheWarming: "streaming", quietStartup: true }),
  };
  const variables = [...(files["models.json"] + files["auth.json"]).matchAll(/\$\{?([A-Za-z_]\w*)/g)].map(
    ([, name = ""]) => name,
  );
  return { files, secrets, variables };
}

function codexFiles(folder: string, env: Env): OperatorFiles {
  const config = pick(
    readSettingsFile(join(folder, "config.toml")),
    "model model_provider model_providers model_reasoning_effort",
  );
  const providers = Object.values(providersSchema.catch({}).parse(config.model_providers));
  const quiet = { check_for_update_on_startup: false, analytics: { enabled: false }, feedback: { enabled: false } };
  const features = { plugins: false, multi_agent: false };
  const files: OperatorFiles["files"] = {
    "config.toml": toml.stringify({ ...config, ...quiet, features, cli_auth_credentials_store: "file" }),
  };
  const key = env.CODEX_API_KEY ?? env.OPENAI_API_KEY ?? readSettingsFile(join(folder, "auth.json")).OPENAI_API_KEY;
  if (typeof key === "string") files["auth.json"] = JSON.stringify({ OPENAI_API_KEY: key });
  const secrets = [key, ...providers.map((provider) => provider.experimental_bearer_token)].filter(
    (one) => typeof one === "string",
  );
  return { files, secrets, variables: providers.flatMap(({ env_key }) => env_key ?? []) };
}

function geminiFiles(folder: string, env: Env): OperatorFiles {
  const settings = {
    ...pick(readSettingsFile(join(folder, ".gemini/settings.json")), "model"),
    ...(env.GEMINI_API_KEY && { security: { auth: { selectedType: "gemini-api-key" } } }),
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    privacy: { usageStatisticsEnabled: false },
    telemetry: { enabled: false },
  };
  return { files: { "settings.json": JSON.stringify(settings) }, secrets: [], variables: [] };
}

export function operatorFiles({ name, folder, folderVariable = "" }: Preset, home: string, env: Env): OperatorFiles {
  if (name === "gemini") return geminiFiles(env[folderVariable] ?? home, env);
  const path = env[folderVariable] ?? join(home, folder);
  if (name === "pi") return piFiles(path, env);
  return name === "codex" ? codexFiles(path, env) : { files: {}, secrets: [], variables: [] };
}
