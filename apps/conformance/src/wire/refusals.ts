/** Whether a provider refused a request because of its fault. It may refuse every request, for a reason of its own. */
import { describeAnswer, isRefusal } from "../provider.ts";
import { Inconclusive, type Should } from "../results.ts";
import type { Change, WireAnswer, WireSession } from "./session.ts";

export interface BadRequest {
  change: Change;
  /** Words by which an error would name what is wrong. */
  named: RegExp;
}

const passedValidation = ({ reply, connections, timedOut }: WireAnswer) =>
  reply.ok === true || connections > 0 || timedOut;

const errorOf = (answer: WireAnswer) => (isRefusal(answer) ? String(answer.reply.error) : describeAnswer(answer));

/** Why `answer` says nothing about the fault, given the answers to a valid request before and after it. Null if it does. */
function whyInconclusive(answer: WireAnswer, named: RegExp, before: WireAnswer, after: WireAnswer): string | null {
  if (passedValidation(answer) || (passedValidation(before) && passedValidation(after))) return null;
  const [usual, later] = [errorOf(before), errorOf(after)];
  if (usual !== later) return `it answers two valid requests differently (${usual}; then ${later})`;
  if (errorOf(answer) === usual) return `it refuses a valid request in the same words (${usual})`;
  // Words that the usual error has too, such as a path, do not show that the fault was seen.
  const usualWords = new Set(usual.split(/\s+/));
  const newWords = errorOf(answer)
    .split(/\s+/)
    .filter((word) => !usualWords.has(word));
  if (named.test(newWords.join(" "))) return null;
  return `it refuses a valid request too (${usual}), and this error does not name the fault (${errorOf(answer)})`;
}

/** Sends each bad request, and reports to `expect` any that is not refused. Throws if a refusal may have another cause. */
export async function expectRefusals(session: WireSession, expect: Should, requests: BadRequest[]): Promise<void> {
  const before = await session.send();
  const answers: { answer: WireAnswer; named: RegExp }[] = [];
  for (const { change, named } of requests) answers.push({ answer: await session.send(change), named });
  const after = await session.send();

  let doubt: string | null = null;
  for (const { answer, named } of answers) {
    const why = whyInconclusive(answer, named, before, after);
    doubt ??= why;
    if (why) continue;
    expect(isRefusal(answer), `expected {"ok":false,"error":…}, but got ${describeAnswer(answer)}`);
    expect(answer.connections === 0, "it went on to the substrate, as with a valid request");
  }
  if (doubt) throw new Inconclusive(doubt);
}
