import { ForgeError } from "@superagent/forge";
import * as z from "zod";
import type { GitHubRepo } from "./repo.ts";

const RATE_LIMITED_MS = 60_000;

const errorsShape = z.object({
  errors: z.array(z.object({ type: z.string().optional(), message: z.string() })).default([]),
});

export interface Query<T> {
  /** `$owner` and `$name` are given as the repository's. */
  text: string;
  variables?: Record<string, unknown>;
  /** Of the reply's `data`. */
  shape: z.ZodType<T>;
}

/** Asks GitHub's GraphQL API, which reports its errors with status 200. What does not exist is null, and no error. */
export async function query<T>(repo: GitHubRepo, question: Query<T>, signal: AbortSignal): Promise<T> {
  const [owner, name] = repo.name.split("/");
  const body = { query: question.text, variables: { owner, name, ...question.variables } };
  const { client } = repo;
  const { data } = await client.call(client.graphqlUrl, { method: "POST", body, isRead: true }, signal);
  const errors = client.parse("/graphql", errorsShape, data).errors.filter(({ type }) => type !== "NOT_FOUND");
  if (errors.length === 0) return client.parse("/graphql", z.object({ data: question.shape }), data).data;
  const message = `GitHub's GraphQL API answered: ${[...new Set(errors.map((error) => error.message))].join(" ")}`;
  // GraphQL has a quota of its own, so this holds up no other request.
  if (errors.some(({ type }) => type === "RATE_LIMITED")) throw client.retryIn(RATE_LIMITED_MS, message);
  throw errors.some(({ type }) => type === "FORBIDDEN") ? new ForgeError(403, message) : new Error(message);
}
