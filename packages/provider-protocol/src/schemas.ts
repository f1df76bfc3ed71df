/** Version 1 of the wire format. */
import * as z from "zod";

export const PROTOCOL_VERSION = 1;

const variables = z.record(z.string(), z.string());
const [text, texts, count] = [z.string(), z.array(z.string()), z.number().int().nonnegative()];

const launchSchema = z.object({
  command: text.nullable(),
  args: texts,
  env: variables,
  policy_env: variables,
  owner_pubkey: text.nullable(),
});

/** As a host sends it, with every field present (H-25). */
export const agentSchema = z.object({
  name: text,
  relay_url: text,
  private_key_nsec: text,
  auth_tag: text.nullable(),
  agent_command: text,
  agent_args: texts,
  system_prompt: text.nullable(),
  model: text.nullable(),
  provider: text.nullable(),
  turn_timeout_seconds: count,
  idle_timeout_seconds: count.nullable(),
  max_turn_duration_seconds: count.nullable(),
  parallelism: count,
  respond_to: text,
  respond_to_allowlist: texts,
  env_vars: variables,
  launch: launchSchema,
});
export type Agent = z.infer<typeof agentSchema>;

/** As a provider takes it: only the key and the relay must be there (P-4), and what is informational is not read (P-9). */
const receivedAgentSchema = z.object({
  relay_url: text,
  private_key_nsec: text,
  auth_tag: text.nullish(),
  respond_to: text.nullish(),
  respond_to_allowlist: texts.nullish(),
  env_vars: variables.nullish(),
  launch: z
    .object({
      command: text.nullish(),
      args: texts.nullish(),
      env: variables.nullish(),
      policy_env: variables.nullish(),
      owner_pubkey: text.nullish(),
    })
    .nullish(),
});
export type ReceivedAgent = z.infer<typeof receivedAgentSchema>;

export const requestSchema = z.discriminatedUnion("op", [
  z.object({ op: z.literal("info"), request_id: text.nullish() }),
  z.object({
    op: z.literal("deploy"),
    request_id: text.nullish(),
    agent: receivedAgentSchema,
    provider_config: z.record(z.string(), z.unknown()).nullish(),
  }),
]);

export const configSchemaSchema = z.looseObject({
  required: texts.optional(),
  properties: z
    .record(z.string(), z.looseObject({ type: z.unknown().optional(), default: z.unknown().optional() }))
    .optional(),
});
/** The JSON Schema from which a host builds its form. */
export type ConfigSchema = z.infer<typeof configSchemaSchema>;

export const infoReplySchema = z.object({
  ok: z.literal(true),
  name: text.min(1),
  version: text.min(1),
  protocol_version: z.literal(PROTOCOL_VERSION),
  description: text.min(1),
  config_schema: configSchemaSchema,
});
export type Info = z.infer<typeof infoReplySchema>;

const delaySchema = z.enum(["starting", "unschedulable", "blocked", "quota"]);
/** Why an agent has not started yet: it is on its way, no machine has room, something else is wrong, or a quota is full. */
export type DeployDelay = z.infer<typeof delaySchema>;

/** An extension of ours. A provider sends it only to a host that has set `report_after_seconds` in the config. */
const detailsSchema = z.object({
  /** With a failure: it may pass, so deploy again. Except with `quota`, an instance is waiting to start. */
  delay: delaySchema.optional(),
  /** How the key's previous instance ended, if this deploy removed it. */
  replaced: text.optional(),
  /** The key had no instance, so this deploy tried to create one. */
  wasAbsent: z.boolean().optional(),
  /** With a failure: the config's `withdraw` was carried out. */
  withdrawn: z.boolean().optional(),
});
export type DeployDetails = z.infer<typeof detailsSchema>;
/** Another provider may use the name for something else. */
const details = detailsSchema.optional().catch(undefined);

export const deployReplySchema = z.object({ ok: z.literal(true), agent_id: text.min(1), details });
export const failureSchema = z.object({ ok: z.literal(false), error: text, details });
export type Reply = Info | z.infer<typeof deployReplySchema> | z.infer<typeof failureSchema>;

/** The same schemas as JSON Schema, for other languages. */
export function jsonSchemas(): Record<"request" | "agent" | "infoReply" | "deployReply" | "failure", object> {
  const convert = (schema: z.ZodType) => z.toJSONSchema(schema, { io: "input" });
  return {
    request: convert(requestSchema),
    agent: convert(agentSchema),
    infoReply: convert(infoReplySchema),
    deployReply: convert(deployReplySchema),
    failure: convert(failureSchema),
  };
}
