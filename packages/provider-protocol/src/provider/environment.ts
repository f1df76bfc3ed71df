/** The harness's environment (P-7 to P-11, P-14, P-16, P-17). */
import { VARIABLE_NAME } from "../host/config.ts";
import type { ReceivedAgent } from "../schemas.ts";

const NEVER_FORWARDED = /^(PATH|CLAUDE_CODE_EXECUTABLE|BUZZ_ACP_SETUP_PAYLOAD|BUZZ_MANAGED_AGENT)$/i;
/** The image finds its own programs; a path on the host would lead nowhere. */
const PROGRAM_VARIABLE = /^(BUZZ_\w*(COMMAND|BIN|BINARY|EXECUTABLE)|CODEX_PATH|GIT_EXEC_PATH|GIT_ASKPASS)$/i;
const MODES = ["owner-only", "allowlist", "anyone", "nobody"];

/** The values that only the provider knows. */
export interface Attempt {
  /** New for each attempt to create the agent. */
  generation: string;
  /** The owner's idle limit. Without one, the variable is left out. */
  inactivitySeconds?: number;
}

/** Throws what must be refused. Otherwise gives the way to make the environment for one attempt. */
export function environmentFor(agent: ReceivedAgent): (attempt: Attempt) => Record<string, string> {
  const { launch, respond_to: mode } = agent;
  const [relay, tag, owner] = [agent.relay_url, agent.auth_tag, launch?.owner_pubkey].map((value) => value?.trim());
  if (!relay) throw new Error("agent.relay_url is empty. Give the agent a relay.");
  if (!tag && !owner)
    throw new Error(
      "The agent has neither auth_tag nor launch.owner_pubkey, so nobody could stop it. Give it an owner.",
    );

  const lower = Object.entries({ ...launch?.policy_env, ...(launch ? launch.env : agent.env_vars) });
  for (const [name, value] of lower) {
    // What follows an equals sign could be a value.
    if (!VARIABLE_NAME.test(name))
      throw new Error(
        `The variable name ${JSON.stringify(name.replace(/=.*/s, "=…").slice(0, 80))} is not valid. Use letters, digits and "_".`,
      );
    if (name.toUpperCase() === "BUZZ_ACP_NO_PRESENCE")
      throw new Error("BUZZ_ACP_NO_PRESENCE is set, but presence is a remote agent's only sign of life. Remove it.");
    if (value.includes("\0"))
      throw new Error(`The value of ${name} holds a NUL character, which no environment can. Remove it.`);
  }
  const allowlist = (agent.respond_to_allowlist ?? []).map((entry) => entry.trim());
  if (mode && !MODES.includes(mode)) throw new Error(`agent.respond_to must be one of ${MODES.join(", ")}.`);
  if (mode === "allowlist" && (allowlist.length === 0 || !allowlist.every((entry) => /^[0-9a-f]{64}$/i.test(entry)))) {
    throw new Error(
      "With respond_to set to allowlist, respond_to_allowlist needs at least one key, each of 64 hex digits.",
    );
  }
  if (launch?.args?.some((arg) => arg.includes(",")))
    throw new Error(
      "An entry of launch.args holds a comma, which would split it in two. Pass that value in a variable.",
    );

  return ({ generation, inactivitySeconds }) => {
    const key = agent.private_key_nsec.trim();
    const authoritative = {
      BUZZ_PRIVATE_KEY: key,
      NOSTR_PRIVATE_KEY: key,
      BUZZ_RELAY_URL: relay,
      BUZZ_AUTH_TAG: tag,
      BUZZ_ACP_AGENT_OWNER: owner,
      BUZZ_ACP_AGENT_COMMAND: launch?.command,
      BUZZ_ACP_AGENT_ARGS: launch?.args?.join(","),
      BUZZ_ACP_RESPOND_TO: mode,
      BUZZ_ACP_RESPOND_TO_ALLOWLIST: allowlist.join(","),
      BUZZ_ACP_MCP_COMMAND: "buzz-dev-mcp",
      BUZZ_ACP_EXIT_AFTER_INACTIVITY: inactivitySeconds?.toString(),
      BUZZ_MANAGED_AGENT_START_NONCE: generation,
    };
    const isDropped = ([name, value]: [string, string]) =>
      Object.hasOwn(authoritative, name.toUpperCase()) ||
      NEVER_FORWARDED.test(name) ||
      (PROGRAM_VARIABLE.test(name) && /^(\/|[a-z]:\\)/i.test(value));
    return Object.fromEntries([
      ...lower.filter((entry) => !isDropped(entry)),
      ...Object.entries(authoritative).flatMap(([name, value]) => (value ? [[name, value]] : [])),
    ]);
  };
}
