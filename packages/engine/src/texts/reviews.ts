/** The texts of the agent's review. */
import type { LineComment } from "../model/reviews.ts";
import { codeBlock, paragraphs } from "./quoting.ts";

export function lineCommentText({ body, suggestion }: LineComment): string {
  // An empty block suggests deleting the lines, and one with an empty line would leave that line.
  const block = suggestion === "" ? "```suggestion\n```" : suggestion && codeBlock(suggestion, "suggestion");
  return paragraphs(body, block);
}

/** A review's own text, followed by the comments that cannot stand on their lines. */
export function reviewText(body: string, unplaced: LineComment[]): string {
  const comments = unplaced.map(({ path, line, startLine = line, body, suggestion }) => {
    const lines = startLine === line ? `line ${line}` : `lines ${startLine} to ${line}`;
    const change =
      suggestion === "" ? "I suggest deleting this." : suggestion && `I suggest:\n${codeBlock(suggestion)}`;
    return paragraphs(`**\`${path.replace(/[`\s]+/g, " ")}\`, ${lines}**`, body, change);
  });
  return paragraphs(body, ...comments);
}
