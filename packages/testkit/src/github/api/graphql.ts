/** The part of GitHub's GraphQL API that the router asks for. */
import { buildSchema, type DocumentNode, executeSync, GraphQLError, parse, validate } from "graphql";
import type { Item } from "../records.ts";
import type { Repository } from "../repository.ts";
import { pageUrl } from "./issues.ts";
import { type Site, stamp } from "./json.ts";

const THREAD_FIELDS = `
  number: Int!
  url: String!
  lastEditedAt: String
  timelineItems(last: Int, itemTypes: [TimelineItemType!]): TimelineItems!`;

const schema = buildSchema(`
  type Query { repository(owner: String!, name: String!): Repository }
  type Repository { issueOrPullRequest(number: Int!): IssueOrPullRequest }
  union IssueOrPullRequest = Issue | PullRequest
  type Issue { ${THREAD_FIELDS} }
  type PullRequest { ${THREAD_FIELDS} }
  enum TimelineItemType { RENAMED_TITLE_EVENT }
  type TimelineItems { nodes: [TimelineItem] }
  union TimelineItem = RenamedTitleEvent
  type RenamedTitleEvent { createdAt: String! }
`);

export interface GraphqlContext {
  site: Site;
  repository(name: string): Repository | undefined;
}

function notFound(message: string): never {
  throw new GraphQLError(message, { extensions: { type: "NOT_FOUND" } });
}

function threadNode({ site }: GraphqlContext, repo: Repository, item: Item): object {
  const renames =
    item.renamedAt === null ? [] : [{ __typename: "RenamedTitleEvent", createdAt: stamp(item.renamedAt) }];
  return {
    __typename: item.pull ? "PullRequest" : "Issue",
    number: item.number,
    url: pageUrl(site, repo, item.number),
    lastEditedAt: stamp(item.editedAt),
    timelineItems: { nodes: renames },
  };
}

const root = {
  repository({ owner, name }: { owner: string; name: string }, context: GraphqlContext) {
    const repo =
      context.repository(`${owner}/${name}`) ??
      notFound(`Could not resolve to a Repository with the name '${owner}/${name}'.`);
    return {
      issueOrPullRequest({ number }: { number: number }) {
        const item = repo.items[number - 1];
        if (item && !item.gone) return threadNode(context, repo, item);
        return notFound(`Could not resolve to an issue or pull request with the number of ${number}.`);
      },
    };
  },
};

/** Parsing and validating would take most of a simulation's time. */
const documents = new Map<string, DocumentNode>();

/** The body of the reply. Its status is 200, whatever errors it has. */
export function answerQuery(context: GraphqlContext, query: string, variableValues?: Record<string, unknown>): object {
  const document = documents.get(query) ?? parse(query);
  const invalid = documents.has(query) ? [] : validate(schema, document);
  if (invalid.length > 0) return { errors: invalid.map(({ message }) => ({ message })) };
  documents.set(query, document);
  const { data, errors } = executeSync({ schema, document, variableValues, rootValue: root, contextValue: context });
  return { data, errors: errors?.map(({ message, path, extensions }) => ({ type: extensions.type, path, message })) };
}
