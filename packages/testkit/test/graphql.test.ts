import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buildSchema, parse, validate } from "graphql";
import { expect, test } from "vitest";
import { describeWith } from "../../../test/support/needs.ts";
import { needs, tools } from "../../../test/support/tools.ts";
import { COMMENT_EDITS_QUERY, THREAD_EDITS_QUERY } from "../../github-source/src/api/edits.ts";
import { overviewQuery } from "../../github-source/src/reading/overview.ts";

describeWith(needs.githubData, "GitHub's own GraphQL schema", () => {
  test("accepts the router's queries", () => {
    const schema = buildSchema(readFileSync(join(tools, "schema.graphql"), "utf8"), { assumeValid: true });
    const problems = (query) => validate(schema, parse(query)).map(({ message }) => message);
    expect([COMMENT_EDITS_QUERY, THREAD_EDITS_QUERY, overviewQuery([1, 2])].flatMap(problems)).toEqual([]);
    expect(problems("{ repository { nothing } }")).not.toEqual([]);
  });
});
