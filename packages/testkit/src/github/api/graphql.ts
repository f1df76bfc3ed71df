/** The part of GitHub's GraphQL API that the router asks for. */
import { buildSchema, type DocumentNode, executeSync, GraphQLError, parse, validate } from "graphql";
import type { Edit, Item } from "../records.ts";
import type { Repository } from "../repository.ts";
import { pageUrl } from "./issues.ts";
import { NO_SHA, type Site, stamp } from "./json.ts";

const EDIT_FIELDS = "lastEditedAt: String editor: Actor";
const THREAD_FIELDS = `
  number: Int!
  url: String!
  title: String!
  closed: Boolean!
  createdAt: String!
  ${EDIT_FIELDS}
  timelineItems(last: Int, itemTypes: [TimelineItemType!]): TimelineItems!`;

const schema = buildSchema(`
  type Query { repository(owner: String!, name: String!): Repository node(id: ID!): Comment }
  type Mutation { markPullRequestReadyForReview(input: PullRequestInput!): Payload addReaction(input: ReactionInput!): Payload }
  input ReactionInput { subjectId: ID! content: ReactionContent! }
  enum ReactionContent { EYES }
  input PullRequestInput { pullRequestId: ID! }
  type Payload { clientMutationId: String }
  interface Comment { ${EDIT_FIELDS} }
  type IssueComment implements Comment { ${EDIT_FIELDS} }
  interface Actor { login: String! }
  type User implements Actor { login: String! }
  type Bot implements Actor { login: String! }
  type Repository { issueOrPullRequest(number: Int!): IssueOrPullRequest }
  union IssueOrPullRequest = Issue | PullRequest
  type Issue { ${THREAD_FIELDS} }
  type PullRequest {
    ${THREAD_FIELDS}
    mergeable: MergeableState!
    isCrossRepository: Boolean!
    headRefName: String!
    headRefOid: String!
    baseRefName: String!
    baseRefOid: String!
  }
  enum MergeableState { MERGEABLE CONFLICTING UNKNOWN }
  enum TimelineItemType { RENAMED_TITLE_EVENT }
  type TimelineItems { nodes: [TimelineItem] }
  union TimelineItem = RenamedTitleEvent
  type RenamedTitleEvent { createdAt: String! actor: Actor }
`);

export interface GraphqlContext {
  site: Site;
  login: string;
  repositories: Repository[];
  repository(name: string): Repository | undefined;
}

function notFound(message: string): never {
  throw new GraphQLError(message, { extensions: { type: "NOT_FOUND" } });
}

/** GraphQL leaves the suffix off a bot's login. */
function actorNode(login: string): object {
  return { __typename: login.endsWith("[bot]") ? "Bot" : "User", login: login.replace("[bot]", "") };
}

function editFields(edit: Edit | undefined): object {
  return { lastEditedAt: edit && stamp(edit.at), editor: edit && actorNode(edit.by) };
}

/** For each pull request, the last push to its repository when it was last asked about. */
const askedAfterPush = new WeakMap<object, number>();

function pullFields(repo: Repository, pull: NonNullable<Item["pull"]>): object {
  const { head, base, forkDiff } = pull;
  // GitHub works it out only when asked, so the first answer after a push is that it is not known.
  const mergeable = (): string => {
    const isKnown = askedAfterPush.get(pull) === repo.pushedAt;
    askedAfterPush.set(pull, repo.pushedAt);
    if (!isKnown || forkDiff !== undefined) return "UNKNOWN";
    return repo.git.conflicts(head, base) ? "CONFLICTING" : "MERGEABLE";
  };
  return {
    ...{ mergeable, isCrossRepository: forkDiff !== undefined },
    ...{ headRefName: head, headRefOid: repo.git.tip(head) ?? NO_SHA },
    ...{ baseRefName: base, baseRefOid: repo.git.tip(base) ?? NO_SHA },
  };
}

function threadNode({ site }: GraphqlContext, repo: Repository, item: Item): object {
  const { rename } = item;
  const renames = rename
    ? [{ __typename: "RenamedTitleEvent", createdAt: stamp(rename.at), actor: actorNode(rename.by) }]
    : [];
  return {
    __typename: item.pull ? "PullRequest" : "Issue",
    number: item.number,
    url: pageUrl(site, repo, item.number),
    ...{ title: item.title, closed: item.closedAt !== null, createdAt: stamp(item.createdAt) },
    ...(item.pull && pullFields(repo, item.pull)),
    ...editFields(item.edit),
    timelineItems: { nodes: renames },
  };
}

const root = {
  markPullRequestReadyForReview(
    { input }: { input: { pullRequestId: string } },
    { repositories, login }: GraphqlContext,
  ) {
    for (const repo of repositories) {
      const item = repo.pulls().find(({ id }) => `N${id}` === input.pullRequestId);
      if (!item) continue;
      repo.setDraft(login, item.number, false);
      return {};
    }
    return notFound(`Could not resolve to a node with the global id of '${input.pullRequestId}'.`);
  },
  addReaction({ input }: { input: { subjectId: string; content: string } }, { repositories, login }: GraphqlContext) {
    const subject = Number(input.subjectId.slice(1));
    const repo = repositories.find(({ reviews }) => reviews.some(({ id }) => id === subject));
    if (!repo) return notFound(`Could not resolve to a node with the global id of '${input.subjectId}'.`);
    repo.react(login, subject, input.content.toLowerCase());
    return {};
  },
  /** One type stands for comments, inline comments and reviews. */
  node({ id }: { id: string }, { repositories }: GraphqlContext) {
    const text = repositories
      .flatMap(({ comments, reviews }) => [...comments, ...reviews])
      .find((one) => `N${one.id}` === id);
    if (text) return { __typename: "IssueComment", ...editFields(text.edit) };
    return notFound(`Could not resolve to a node with the global id of '${id}'.`);
  },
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
