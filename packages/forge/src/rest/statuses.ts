/** Commit statuses, the one kind of check that every forge has. */
import * as z from "zod";
import type { Check } from "../repo.ts";
import { textShape } from "../shapes.ts";

/** Without its state, which forges name differently. */
export const commitStatusShape = z.object({
  id: z.number(),
  context: z.string(),
  description: textShape,
  target_url: textShape,
});

export function checkOfStatus(status: z.infer<typeof commitStatusShape>, state: string): Check {
  return {
    id: `status${status.id}`,
    name: status.context,
    url: status.target_url,
    status: "completed",
    conclusion: state,
    summary: status.description,
    workflow: "",
    event: "",
    suite: 0,
    job: null,
  };
}
