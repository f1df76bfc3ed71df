import type { Decision } from "@superagent/engine";
import type { JSX } from "preact";
import { Clamp, ExternalLink, Time, withoutTerminalCodes } from "./format.tsx";

/** The kinds that do not read well as they are. */
export const DECISION_LABELS: Partial<Record<string, string>> = {
  accept: "accepted",
  ignore: "ignored",
  followUp: "follow-up",
  filtered: "not heard",
  askAgain: "asked again",
  failed: "judge failed",
};

export function DecisionRow({ decision }: { decision: Decision }): JSX.Element {
  const { kind, thread, author, reason, at, ticket } = decision;
  const place = (
    <ExternalLink href={thread.url}>
      {thread.repoName}#{thread.number}
    </ExternalLink>
  );
  // The words of someone who is not heard are never kept, and that goes for the title too.
  const title = thread.title && (
    <a class="title" href={ticket ? `/ticket?id=${encodeURIComponent(ticket)}` : undefined}>
      <bdi>{thread.title}</bdi>
    </a>
  );
  return (
    <li>
      <div class="split">
        {title || place}
        <span class={`badge ${kind}`}>{DECISION_LABELS[kind] ?? kind}</span>
      </div>
      <p class="facts faint">
        {title && place}
        <span>by {author}</span>
        <Time at={at} />
      </p>
      <Clamp>
        <p class="reason" dir="auto">
          {withoutTerminalCodes(reason)}
        </p>
      </Clamp>
    </li>
  );
}
