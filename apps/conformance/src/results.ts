export interface Result {
  /** The requirement, or the reference's case. */
  id: string;
  title: string;
  status: "pass" | "fail" | "warning" | "skipped";
  reason?: string;
  /** It was skipped because the provider's answers could not be told from those to a valid request. */
  inconclusive?: true;
}

class Skip extends Error {}

/** Ends a check that ran, but showed nothing either way. */
export class Inconclusive extends Skip {}

/** Ends a check as skipped. */
export function skip(reason: string): never {
  throw new Skip(reason);
}

/** What the specification itself demands. A miss fails the check. */
export function must(holds: unknown, otherwise: string): asserts holds {
  if (!holds) throw new Error(otherwise);
}

/** For what only upstream's behaviour or a recommendation asks. A miss is a warning. */
export type Should = (holds: unknown, otherwise: string) => void;

export interface Check<Subject> {
  id: string;
  title: string;
  run(subject: Subject, should: Should): Promise<void>;
}

export async function runCheck(
  { id, title }: Pick<Result, "id" | "title">,
  run: (should: Should) => Promise<void>,
): Promise<Result> {
  const warnings: string[] = [];
  let skipped: Skip | undefined;
  try {
    await run((holds, otherwise) => holds || warnings.push(otherwise));
  } catch (error) {
    if (!(error instanceof Skip)) return { id, title, status: "fail", reason: (error as Error).message };
    skipped = error;
  }
  if (warnings.length > 0) return { id, title, status: "warning", reason: [...new Set(warnings)].join("; ") };
  if (!skipped) return { id, title, status: "pass" };
  const inconclusive = skipped instanceof Inconclusive || undefined;
  return { id, title, status: "skipped", reason: skipped.message, inconclusive };
}

export function tally(results: Result[]): Record<Result["status"], number> {
  const count = (status: Result["status"]) => results.filter((result) => result.status === status).length;
  return { pass: count("pass"), fail: count("fail"), warning: count("warning"), skipped: count("skipped") };
}

const printable = (text: string) => text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]+/gu, " ");

export function formatResult({ id, title, status, reason }: Result): string {
  return `${status.toUpperCase().padEnd(8)}${id.padEnd(6)}${title}${reason ? `\n${" ".repeat(14)}${printable(reason)}` : ""}`;
}

export function junit(results: Result[]): string {
  const xml = (text = "") => printable(text).replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
  const inside = {
    pass: () => "",
    fail: (why: string) => `<failure message="${why}"/>`,
    skipped: (why: string) => `<skipped message="${why}"/>`,
    warning: (why: string) => `<system-out>warning: ${why}</system-out>`,
  };
  const cases = results.map(
    ({ id, title, status, reason }) =>
      `  <testcase classname="${id}" name="${xml(title)}">${inside[status](xml(reason))}</testcase>\n`,
  );
  const { fail, skipped } = tally(results);
  return `<?xml version="1.0" encoding="UTF-8"?>\n<testsuite name="buzz-conformance" tests="${results.length}" failures="${fail}" skipped="${skipped}">\n${cases.join("")}</testsuite>\n`;
}
