import { resolve } from "node:path";
import { writePrivateFile } from "../private-file.ts";
import { type Env, statePaths } from "../state.ts";
import { parseConfig, withValue } from "./config-file.ts";
import { configText } from "./load.ts";

export const isNetworkVariable = (name: string): boolean => /^((HTTPS?|NO)_PROXY|NODE_EXTRA_CA_CERTS)$/i.test(name);

/** The lines of config.env that name a proxy or a certificate authority. */
export function networkLines(file: string): string {
  const entries = [...parseConfig(configText(file)).values].filter(([name]) => isNetworkVariable(name));
  return entries.reduce((text, [name, { value }]) => withValue(text, name, value), "");
}

/**
 * Copies the shell's proxy and certificate authority to config.env, unless it has its own, and gives their names. They do
 * not go in a job's unit file, since a proxy's address can hold a password.
 */
export function saveNetworkVariables(env: Env): string[] {
  const { config } = statePaths(env);
  let text = configText(config);
  const saved = new Set([...parseConfig(text).values.keys()].map((name) => name.toUpperCase()));
  const added: string[] = [];
  for (const [name, value] of Object.entries(env)) {
    if (!value || !isNetworkVariable(name) || saved.has(name.toUpperCase())) continue;
    text = withValue(text, name, name === "NODE_EXTRA_CA_CERTS" ? resolve(value) : value);
    added.push(name);
  }
  if (added.length > 0) writePrivateFile(config, text);
  return added;
}
