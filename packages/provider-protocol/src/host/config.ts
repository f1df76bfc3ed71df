/** The host's rules for what it sends (H-13 to H-18). */
import type { ConfigSchema } from "../schemas.ts";

export type ProviderConfig = Record<string, string | number | boolean | null>;

export const VARIABLE_NAME = /^[A-Za-z_][A-Za-z0-9_]*$/;
const SECRET_WORDS = ["secret", "password", "token", "key", "credential"];
const RESERVED =
  /^(NOSTR_PRIVATE_KEY|BUZZ_(PRIVATE_KEY|AUTH_TAG|RELAY_URL|API_TOKEN|MANAGED_AGENT(_START_NONCE)?|ACP_(AGENT_(OWNER|COMMAND|ARGS)|RESPOND_TO(_ALLOWLIST)?|MCP_COMMAND|EXIT_AFTER_INACTIVITY|NO_PRESENCE|API_TOKEN|PRIVATE_KEY|ALLOWED_RESPOND_TO|SETUP_PAYLOAD|DISPLAY_NAME|AGENTS)))$/i;

/** Show it before anyone chooses a provider (H-15). */
export const KEY_WARNING = "This provider will receive the agent's private key. Use only one that you trust.";

/** H-13 and H-14. Throws what is wrong, and never quotes a value. */
export function checkConfig(config: unknown): asserts config is ProviderConfig {
  if (typeof config !== "object" || config === null || Array.isArray(config))
    throw new Error("provider_config must be a JSON object.");
  if (Object.keys(config).length > 20) throw new Error("provider_config has more than 20 fields. Remove some.");
  for (const [name, value] of Object.entries(config)) {
    const isScalar =
      value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
    if (!isScalar) throw new Error(`provider_config.${name} must be a string, a number, a boolean or null.`);
    const words = name.split(/[_.-]|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/);
    const word = words.find((one) => SECRET_WORDS.includes(one.toLowerCase()));
    if (word)
      throw new Error(
        `provider_config.${name} has "${word}" in its name. The config is saved and shown, so it holds no secrets; if this is none, rename it.`,
      );
  }
  if (Buffer.byteLength(JSON.stringify(config)) > 65_536)
    throw new Error("provider_config is larger than 64 KB. Shorten it.");
}

/** H-15: fills in defaults, converts what a person typed to each field's type, and refuses what is missing. */
export function completeConfig(
  { properties = {}, required = [] }: ConfigSchema,
  typed: Record<string, unknown>,
): ProviderConfig {
  const config = { ...typed };
  for (const [name, { type, default: fallback }] of Object.entries(properties)) {
    const given = typeof typed[name] === "string" ? typed[name].trim() : typed[name];
    const value = given === "" || given === undefined || given === null ? fallback : given;
    if (value === undefined) delete config[name];
    else if (type === "number" || type === "integer") {
      config[name] = /^-?\d+(\.\d+)?$/.test(String(value)) ? Number(value) : Number.NaN;
      if (Number.isNaN(config[name])) throw new Error(`provider_config.${name} must be a number.`);
    } else if (type === "boolean") {
      if (!/^(true|false)$/.test(String(value))) throw new Error(`provider_config.${name} must be true or false.`);
      config[name] = String(value) === "true";
    } else config[name] = type === "string" && typeof value !== "object" ? String(value) : value;
  }
  const missing = required.filter((name) => (config[name] ?? "") === "");
  if (missing.length > 0) throw new Error(`provider_config needs ${missing.join(" and ")}.`);
  checkConfig(config);
  return config;
}

/** H-17 and H-18: a person's variables, weakest layer first, without malformed and reserved names. */
export function mergeVariables(...layers: Record<string, string>[]): Record<string, string> {
  return Object.fromEntries(
    layers
      .flatMap((layer) => Object.entries(layer))
      .filter(([name]) => VARIABLE_NAME.test(name) && !RESERVED.test(name)),
  );
}
