/** The router's problems as a person reads them: what is wrong, whether it clears by itself, and what to do. */
import type { Problem } from "@superagent/engine";

export interface Banner extends Pick<Problem, "cause" | "clearsItself" | "fix"> {
  /** A warning holds no work back. */
  level: Problem["level"] | "warning";
  headline: string;
  /** The errors behind it, in their own words. */
  errors: string[];
}

/** A failing part's problem is only an error's text. This says what it means for the work. */
const CONSEQUENCES: Record<string, string> = {
  outbox: "Comments cannot be posted.",
  publish: "Finished work cannot be published.",
  judge: "Requests cannot be judged.",
  workers: "Workers cannot start, or cannot be reached.",
  store: "The router's database has a problem.",
};
const SOURCE = "source:";
const MOST_NAMED = 3;

function cannotRead(feeds: string[]): string {
  const more = feeds.length > MOST_NAMED ? ` and ${feeds.length - MOST_NAMED} more` : "";
  return `${feeds.slice(0, MOST_NAMED).join(", ")}${more} cannot be read, so new requests and replies are not heard.`;
}

function toBanner({ problem, ...rest }: Problem): Banner {
  const consequence = CONSEQUENCES[rest.cause];
  if (consequence) return { ...rest, headline: consequence, errors: [problem] };
  // Other problems begin with a sentence, which a log may follow.
  const [headline = "", ...log] = problem.split("\n");
  return { ...rest, headline, errors: log.length > 0 ? [log.join("\n")] : [] };
}

/** An outage of the forge fails each repository's poll and each write. It is one cause, and gets one banner. */
export function bannersFor(problems: Problem[]): Banner[] {
  const unread = problems.filter(({ cause }) => cause.startsWith(SOURCE));
  const [first] = unread;
  if (!first) return problems.map(toBanner);
  const unwritten = problems.filter(({ cause }) => cause === "outbox" || cause === "publish");
  const outage: Banner = {
    ...toBanner(first),
    cause: "source",
    headline: [
      cannotRead(unread.map(({ cause }) => cause.slice(SOURCE.length))),
      ...unwritten.map(({ cause }) => CONSEQUENCES[cause]),
    ].join(" "),
    errors: [...new Set([...unread, ...unwritten].map(({ problem }) => problem))].slice(0, MOST_NAMED),
  };
  return [outage, ...problems.filter((one) => !unread.includes(one) && !unwritten.includes(one)).map(toBanner)];
}
