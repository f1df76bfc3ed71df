import * as z from "zod";

const commit = z.string().nullable().default(null);

export const upstreamSchema = z.object({
  /** The base that the workspace was last given. */
  base: z.object({ name: z.string(), tip: commit }).nullable().default(null),
  /** The branch's tip as the workspace last had it: given to it, or pushed from it. */
  tip: commit,
  /** The tip that the router last pushed. */
  pushed: commit,
  /** Every commit between this one and `pushed` came by the router's pushes. Null where the whole branch did. */
  pushedOnto: commit,
  /** A push whose outcome is not known, and what `pushedOnto` becomes if it arrived. */
  pushing: z.object({ head: z.string(), onto: commit }).nullable().default(null),
  /** Former tips that a person took off the branch or the base. What only these reach is never pushed again. */
  removed: z.array(z.string()).default(() => []),
  /** The last `tip` that a person took off the branch, until the next push. */
  rewoundFrom: commit,
  /** Digests of the title and the description that the router wrote. Any other text is a person's. */
  texts: z.array(z.string()).default(() => []),
});
/**
 * What a ticket last saw of its branch and pull request, and last wrote to them. The source compares it with what is
 * there now, to tell what a person did from what the agent did (S-25). The router only stores it.
 */
export type Upstream = z.infer<typeof upstreamSchema>;
