/** Who last edited a text, and when. REST shows neither: its `updated_at` also moves with each new comment. */
import { type LastEdits, timeShape } from "@superagent/forge";
import * as z from "zod";

const EDIT = "lastEditedAt editor { __typename login }";
const RENAME =
  "timelineItems(last: 1, itemTypes: RENAMED_TITLE_EVENT) { nodes { ... on RenamedTitleEvent { createdAt actor { __typename login } } } }";

export const THREAD_EDITS_QUERY = `query($owner: String!, $name: String!, $number: Int!) { repository(owner: $owner, name: $name) {
  issueOrPullRequest(number: $number) { ... on Issue { ${EDIT} ${RENAME} } ... on PullRequest { ${EDIT} ${RENAME} } } } }`;
export const COMMENT_EDITS_QUERY = `query($id: ID!) { node(id: $id) { ... on Comment { ${EDIT} } } }`;

const actor = z
  .object({ __typename: z.string(), login: z.string() })
  .transform(({ __typename, login }) => ({ id: 0, login, type: __typename }))
  .nullish();

/** Null once it is deleted. */
const edited = z
  .object({
    lastEditedAt: timeShape.nullable(),
    editor: actor,
    timelineItems: z.object({ nodes: z.array(z.object({ createdAt: timeShape, actor })) }).optional(),
  })
  .nullable()
  .transform((text): LastEdits => {
    const rename = text?.timelineItems?.nodes[0];
    return {
      body: text?.lastEditedAt ? { at: text.lastEditedAt, editor: text.editor ?? null } : null,
      title: rename ? { at: rename.createdAt, editor: rename.actor ?? null } : null,
    };
  });

export const threadEditsShape = z
  .object({ repository: z.object({ issueOrPullRequest: edited }) })
  .transform(({ repository }) => repository.issueOrPullRequest);
export const commentEditsShape = z.object({ node: edited }).transform(({ node }) => node);
