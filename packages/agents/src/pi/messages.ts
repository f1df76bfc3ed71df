/** The little of pi's messages that is read. */
import type { Usage } from "@superagent/engine";

export interface PiMessage {
  role: string;
  content?: string | { type: string; text?: string }[];
  stopReason?: string;
  errorMessage?: string;
  usage?: { totalTokens?: number; cost?: { total?: number } };
}

export function textOf({ content = "" }: Pick<PiMessage, "content">): string {
  return typeof content === "string"
    ? content
    : content.map((part) => (part.type === "text" ? part.text : "")).join("");
}

/** A model with no price shows as free in pi. Here its cost is unknown. */
export function usageOf({ usage }: PiMessage): Usage {
  return { cost: usage?.cost?.total || null, tokens: usage?.totalTokens ?? 0 };
}
