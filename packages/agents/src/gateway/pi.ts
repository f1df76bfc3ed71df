/** pi may have many providers at once. Each that has a key, or an entry in `models.json`, gets a route. */
import { type ModelRoute, priceSchema } from "@superagent/sandbox";
import * as z from "zod";
import type { AgentSettings } from "../agent.ts";
import { contentOf } from "../login-files.ts";
import { signInHosts } from "../model-urls.ts";
import type { AddRoute, StandIns } from "./stand-ins.ts";

/** Its built-in providers: the variables that hold each one's key, in pi's order of preference, and its address. */
const BUILT_IN: Record<string, [variables: string, url: string, urlByApi?: ModelRoute["urlByApi"]]> = {
  anthropic: ["ANTHROPIC_AUTH_TOKEN ANTHROPIC_OAUTH_TOKEN ANTHROPIC_API_KEY", "https://api.anthropic.com"],
  "ant-ling": ["ANT_LING_API_KEY", "https://api.ant-ling.com/v1"],
  baseten: ["BASETEN_API_KEY", "https://inference.baseten.co/v1"],
  cerebras: ["CEREBRAS_API_KEY", "https://api.cerebras.ai/v1"],
  deepseek: ["DEEPSEEK_API_KEY", "https://api.deepseek.com"],
  fireworks: [
    "FIREWORKS_API_KEY",
    "https://api.fireworks.ai/inference/v1",
    { messages: "https://api.fireworks.ai/inference" },
  ],
  google: ["GEMINI_API_KEY", "https://generativelanguage.googleapis.com/v1beta"],
  groq: ["GROQ_API_KEY", "https://api.groq.com/openai/v1"],
  huggingface: ["HF_TOKEN", "https://router.huggingface.co/v1"],
  "kimi-coding": ["KIMI_API_KEY", "https://api.kimi.com/coding/v1"],
  meta: ["META_API_KEY", "https://api.meta.ai/v1"],
  minimax: ["MINIMAX_API_KEY", "https://api.minimax.io/anthropic"],
  mistral: ["MISTRAL_API_KEY", "https://api.mistral.ai"],
  moonshotai: ["MOONSHOT_API_KEY", "https://api.moonshot.ai/v1"],
  "moonshotai-cn": ["MOONSHOT_API_KEY", "https://api.moonshot.cn/v1"],
  nvidia: ["NVIDIA_API_KEY", "https://integrate.api.nvidia.com/v1"],
  openai: ["OPENAI_API_KEY", "https://api.openai.com/v1"],
  opencode: [
    "OPENCODE_API_KEY",
    "https://opencode.ai/inference/openai/v1",
    { messages: "https://opencode.ai/inference/anthropic", gemini: "https://opencode.ai/inference/google/v1beta" },
  ],
  "opencode-go": [
    "OPENCODE_API_KEY",
    "https://opencode.ai/inference/go/openai/v1",
    {
      messages: "https://opencode.ai/inference/go/anthropic",
      gemini: "https://opencode.ai/inference/go/google/v1beta",
    },
  ],
  openrouter: ["OPENROUTER_API_KEY", "https://openrouter.ai/api/v1", { messages: "https://openrouter.ai/api" }],
  together: ["TOGETHER_API_KEY", "https://api.together.ai/v1"],
  "vercel-ai-gateway": ["AI_GATEWAY_API_KEY", "https://ai-gateway.vercel.sh"],
  xai: ["XAI_API_KEY", "https://api.x.ai/v1"],
  zai: ["ZAI_API_KEY", "https://api.z.ai/api/coding/paas/v4"],
  "zai-coding-cn": ["ZAI_CODING_CN_API_KEY", "https://open.bigmodel.cn/api/coding/paas/v4"],
};
/** Providers whose addresses or signatures pi works out itself. */
const DIRECT_VARIABLES = /^(AZURE_OPENAI_API_KEY|AWS_BEARER_TOKEN_BEDROCK|AWS_ACCESS_KEY_ID|GOOGLE_CLOUD_API_KEY)$/;
const CARRIED_API = /^(openai-(completions|responses)|anthropic-messages|google-generative-ai|mistral-conversations)$/;
/** `$NAME`, `${NAME}`, and the escapes `$$` and `$!`. */
const REFERENCE = /\$(?:([$!])|\{(\w+)\}|([A-Za-z_]\w*))/g;

const endpoint = {
  baseUrl: z.string().optional(),
  api: z.string().optional(),
  headers: z.record(z.string(), z.string()).optional(),
};
const modelSchema = z.looseObject({ ...endpoint, id: z.string(), cost: z.unknown().optional() });
const providerSchema = z.looseObject({
  ...endpoint,
  apiKey: z.string().optional(),
  models: z.array(modelSchema).optional(),
});
const modelsSchema = z.looseObject({ providers: z.record(z.string(), providerSchema).default({}) });
const authSchema = z.record(
  z.string(),
  z.looseObject({ type: z.string().optional(), key: z.string().optional() }).catch({}),
);
type Provider = z.infer<typeof providerSchema>;

function variablesIn(text: string): string[] {
  return [...text.matchAll(REFERENCE)].flatMap(([, , braced, bare]) => braced ?? bare ?? []);
}

/** pi gives a model without a price a cost of nothing. */
function pricesOf({ models = [] }: Provider): ModelRoute["prices"] {
  const priced = models.flatMap(({ id, cost }) => {
    const price = priceSchema.safeParse(cost).data;
    return price && price.input + price.output > 0 ? [[id, price]] : [];
  });
  return Object.fromEntries(priced);
}

/** A value that begins with `!` is a command, which pi runs for each call. */
function canCarry(provider: Provider, url: string | undefined, key = ""): boolean {
  return (
    !key.startsWith("!") &&
    (url !== undefined || (provider.models?.every((model) => model.baseUrl) ?? false)) &&
    [provider, ...(provider.models ?? [])].every(
      ({ api, headers = {} }) =>
        (!api || CARRIED_API.test(api)) && !Object.values(headers).some((value) => value.startsWith("!")),
    )
  );
}

export function piStandIns(settings: AgentSettings, add: AddRoute): StandIns {
  const env = { ...settings.env, ...settings.modelEnv };
  const modelEnv = { ...settings.modelEnv };
  const models = modelsSchema.parse(JSON.parse(settings.files["models.json"] ?? "{}"));
  const auth = authSchema.parse(JSON.parse(contentOf(settings, "auth.json")));
  const referenced = variablesIn(JSON.stringify([models, auth]));
  const direct = Object.keys(env).filter((name) => DIRECT_VARIABLES.test(name));
  const hosts: string[] = [];
  const expand = (value: string) =>
    value.replace(REFERENCE, (_, literal, braced, bare) => literal ?? env[braced ?? bare] ?? "");

  for (const id of new Set([...Object.keys(BUILT_IN), ...Object.keys(models.providers), ...Object.keys(auth)])) {
    const [names = "", builtInUrl, urlByApi] = BUILT_IN[id] ?? [];
    const variables = names.split(" ").filter((name) => env[name]);
    const provider = models.providers[id] ?? {};
    const login = auth[id];
    const written = login?.key ?? provider.apiKey;
    const key = written === undefined ? env[variables[0] ?? ""] : expand(written);
    if (!login && key === undefined && !(id in models.providers)) continue;
    const url = provider.baseUrl ?? builtInUrl;
    if (login?.type === "oauth" || !canCarry(provider, url, written)) {
      direct.push(id);
      hosts.push(...signInHosts(id), ...(url ? [url] : []));
      // pi prefers the subscription, so it has no use for these keys.
      if (login?.type === "oauth") for (const name of variables) delete modelEnv[name];
      continue;
    }
    // Its key's variable is not set, so pi leaves this provider out.
    if (key === "") continue;

    let standIn = "";
    const redirect = (target: Provider | z.infer<typeof modelSchema>, to: string): void => {
      const headers = Object.entries({ ...provider.headers, ...target.headers }).map(([name, value]) => [
        name,
        expand(value),
      ]);
      const route = { url: to, key, headers: Object.fromEntries(headers), prices: pricesOf(provider) };
      const added = add(to === builtInUrl ? { ...route, urlByApi } : route);
      target.baseUrl = added.url;
      delete target.headers;
      standIn = added.key;
    };
    for (const model of provider.models ?? [])
      if (model.baseUrl || model.headers) redirect(model, model.baseUrl ?? url ?? "");
    if (url) redirect(provider, url);
    delete provider.headers;
    models.providers[id] = provider;
    if (provider.apiKey) provider.apiKey = standIn;
    if (login?.key) login.key = standIn;
    for (const name of variables) modelEnv[name] = standIn;
  }

  const files = { "models.json": JSON.stringify(models), "auth.json": JSON.stringify(auth) };
  const stillReferenced = variablesIn(Object.values(files).join());
  for (const name of referenced)
    if (!stillReferenced.includes(name) && modelEnv[name] === env[name]) delete modelEnv[name];
  return { files: { ...settings.files, ...files }, modelEnv, direct, hosts };
}
