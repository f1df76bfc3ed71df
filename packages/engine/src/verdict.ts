import * as z from "zod";

const verdictSchema = z.object({ decision: z.enum(["accept", "ignore"]), reason: z.string() });

/**
 * Reads a judge's reply: one JSON object, perhaps in a code fence or among prose. Anything else, two objects
 * included, is nonsense and gives null.
 */
export function parseVerdict(reply: string): { kind: "accept" | "ignore"; reason: string } | null {
  try {
    const { decision, reason } = verdictSchema.parse(
      JSON.parse(reply.slice(reply.indexOf("{"), reply.lastIndexOf("}") + 1)),
    );
    return { kind: decision, reason };
  } catch {
    return null;
  }
}
