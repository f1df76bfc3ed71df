/** Where an agent reaches its model, and signs in again, with a login that the gateway cannot carry. */
import type { Preset } from "./presets.ts";

const ANTHROPIC = "api.anthropic.com platform.claude.com console.anthropic.com";
const OPENAI = "api.openai.com auth.openai.com chatgpt.com";
const GOOGLE = "generativelanguage.googleapis.com cloudcode-pa.googleapis.com oauth2.googleapis.com www.googleapis.com";
const OTHERS =
  "ai-gateway.vercel.sh api.ant-ling.com api.cerebras.ai api.deepseek.com api.fireworks.ai api.groq.com api.kimi.com api.meta.ai api.minimax.io api.mistral.ai api.moonshot.ai api.together.ai api.x.ai api.z.ai inference.baseten.co integrate.api.nvidia.com open.bigmodel.cn opencode.ai openrouter.ai";
const ANY = [ANTHROPIC, OPENAI, GOOGLE, OTHERS].join(" ");

/** For pi, by provider: where its subscriptions are used and refreshed. */
export function signInHosts(provider: string): string[] {
  const copilot =
    "api.individual.githubcopilot.com api.business.githubcopilot.com api.enterprise.githubcopilot.com api.github.com";
  const hosts: Record<string, string> = { anthropic: ANTHROPIC, openai: OPENAI, google: GOOGLE, github: copilot };
  return hosts[provider.replace(/-.*/, "")]?.split(" ") ?? [];
}

const HOSTS: Record<Preset["name"], string> = { claude: ANTHROPIC, codex: OPENAI, gemini: GOOGLE, pi: "", acp: ANY };

/** The providers' own hosts, and every address in the operator's model settings and the agent's command line. */
export function modelUrls(preset: Preset, modelEnv: Record<string, string>, files: Record<string, string>): string[] {
  const texts = [...preset.argv, ...Object.values(modelEnv), ...Object.values(files)];
  const region = modelEnv.AWS_BEARER_TOKEN_BEDROCK && (modelEnv.AWS_REGION ?? "us-east-1");
  return [
    ...HOSTS[preset.name].split(" ").filter(Boolean),
    ...(region ? [`bedrock-runtime.${region}.amazonaws.com`] : []),
    ...texts.flatMap((text) => text.match(/https?:\/\/[^\s"']+/g) ?? []),
  ];
}
