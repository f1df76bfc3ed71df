/** Reads `.superagent.toml`, and the operator's file for one repository (S-70). */
import { parse, TomlError } from "smol-toml";
import * as z from "zod";

export const SETTINGS_FILE = ".superagent.toml";
/** What agents load by themselves from a working directory: instructions, skills, hooks and settings. */
export const AGENT_FILES =
  /(^|\/)((AGENTS|CLAUDE|GEMINI)(\.\w+)?\.md$|\.(agents|claude|codex|gemini|pi)(\/|$)|\.mcp\.json$|\.superagent\.toml$)/i;
export const LONGEST_SETTINGS_FILE = 100_000;
const MOST_MISTAKES = 10;

const command = z.string("a command in quotes").trim();
const name = z.string("a name in quotes").trim().min(1, "a name");
const amount = z.number("a number above 0, without quotes").positive("a number above 0");
const flag = z.boolean("true or false, without quotes");
const list = z
  .union([z.array(name), name], 'a list of texts in quotes, such as ["a", "b"]')
  .transform((given) => [given].flat());

export const repoSettingsSchema = z
  .strictObject({
    prepare: command.describe("A shell command that installs what a new workspace needs."),
    prepare_inputs: list.describe(
      "Patterns of the files that `prepare` reads. With them, tickets share one run of it.",
    ),
    verify: command.describe("A shell command that must pass on a clean copy of each commit before it is pushed."),
    tests: list.describe("Patterns of the test files."),
    self_review: flag.describe("Has a fresh conversation read the change before it is pushed."),
    instructions: z.string("a text in quotes").trim().describe("Told to the agent with each ticket."),
    network: list.describe("Further hosts that the sandbox may reach, as far as the operator allows."),
    agent: name.describe("One of the agents that the operator allows."),
    model: name.describe("One of the models that the operator allows."),
    base: name.describe("The branch from which new tickets start, in place of the default branch."),
    draft: flag.describe("Keeps a pull request a draft until its checks pass."),
    reviewers: list.describe("Logins that are asked to review."),
    max_cost: amount.describe("US dollars a ticket. It can only lower the operator's limit."),
    max_minutes: amount.describe("Running minutes a ticket. It can only lower the operator's limit."),
  })
  .partial()
  .meta({ title: SETTINGS_FILE, description: "A repository's settings for superagent." });
export type RepoSettings = z.infer<typeof repoSettingsSchema>;

const KEYS = Object.keys(repoSettingsSchema.shape);
const secretsSchema = z
  .record(z.string(), z.string("a table of texts in quotes"), "a table of texts in quotes")
  .refine((table) => !KEYS.some((key) => key in table), "below all the other keys")
  .refine((table) => Object.keys(table).every((key) => /^[A-Za-z_]\w*$/.test(key)), "a table of variables' names");

export interface SettingsFile {
  /** What is right in it. A mistake costs only its own key. */
  settings: RepoSettings;
  /** Variables for one repository's tickets. Only the operator's file may have them. */
  secrets: Record<string, string>;
  /** Each names the file and the line, and quotes no value. */
  mistakes: string[];
  /** The file's name, and the key's line. */
  placeOf(key: string): string;
}

/** Text from a web page brings no-break spaces, at which neither TOML nor a shell splits words. */
function normalize(text: string): string {
  return text.replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
}

function lineOf(lines: string[], key: string): number {
  const index = lines.findIndex((line) => /^\s*\[*\s*["']?(.*?)["']?\s*[=\].]/.exec(line)?.[1] === key);
  return Math.max(index, 0) + 1;
}

function describeSyntax({ message }: TomlError, line = ""): string {
  if (/=\s*\[?\s*[‘’“”]/.test(line)) return "it has curly quotes. Use straight ones";
  // The library's message goes on to quote the text.
  const cause = message.split("\n")[0]?.replace("Invalid TOML document: ", "");
  return `it is not valid TOML (${cause}). Write key = "text", with each key once`;
}

type Report = (line: number, problem: string) => void;

/** A syntax error spoils the whole document for the parser, so each setting is then read by itself. */
function parseEach(lines: string[], report: Report): Record<string, unknown> {
  const begins = new RegExp(`^\\s*((${KEYS.join("|")})\\s*[=:]|\\[secrets\\])`);
  const starts = lines.flatMap((line, index) => (index === 0 || begins.test(line) ? index : []));
  const values = new Map<string, unknown>();
  starts.forEach((start, index) => {
    try {
      for (const [key, value] of Object.entries(parse(lines.slice(start, starts[index + 1]).join("\n")))) {
        if (values.has(key)) report(start + 1, `\`${key}\` is set twice, so neither counts`);
        values.set(key, values.has(key) ? undefined : value);
      }
    } catch (error) {
      if (!(error instanceof TomlError)) throw error;
      report(start + error.line, describeSyntax(error, lines[start + error.line - 1]));
    }
  });
  return Object.fromEntries([...values].filter(([, value]) => value !== undefined));
}

function parseTable(lines: string[], report: Report): Record<string, unknown> {
  try {
    return parse(lines.join("\n"));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const found: Parameters<Report>[] = [];
    const table = parseEach(lines, (...mistake) => found.push(mistake));
    if (found.length === 0) found.push([error.line, describeSyntax(error)]);
    for (const mistake of found) report(...mistake);
    return table;
  }
}

function describeUnknown(key: string): string {
  if (key === "secrets") return "only the operator's file can give secrets";
  const bare = (text: string) => text.toLowerCase().replace(/[^a-z]|s$/g, "");
  const meant = KEYS.find((known) => bare(known) === bare(key));
  const hint = meant ? `Write \`${meant}\`` : `The keys, none of them under a [heading], are ${KEYS.join(", ")}`;
  return `\`${key.replace(/[^\w .-]/g, "?").slice(0, 40)}\` is no key. ${hint}`;
}

/** `file` is its name in messages. */
export function parseSettingsFile(text: string, file: string, { allowSecrets = false } = {}): SettingsFile {
  const isTooLong = text.length > LONGEST_SETTINGS_FILE;
  const lines = isTooLong ? [] : normalize(text).split("\n");
  const mistakes = isTooLong ? [`${file} is longer than ${LONGEST_SETTINGS_FILE} characters.`] : [];
  const report: Report = (line, problem) => {
    if (mistakes.length < MOST_MISTAKES) mistakes.push(`${file}, line ${line}: ${problem}.`);
  };
  const shapes = new Map<string, z.ZodType>(Object.entries(repoSettingsSchema.shape));
  if (allowSecrets) shapes.set("secrets", secretsSchema);

  const valid: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(parseTable(lines, report))) {
    if (mistakes.length >= MOST_MISTAKES && !shapes.has(key)) continue;
    const result = shapes.get(key)?.safeParse(value);
    const line = lineOf(lines, key);
    if (!result) report(line, describeUnknown(key));
    else if (result.error) report(line, `\`${key}\` must be ${result.error.issues[0]?.message}`);
    else if (JSON.stringify(value).includes("\ufffd")) report(line, `\`${key}\` is not UTF-8. Save the file as UTF-8`);
    else valid[key] = result.data;
  }
  const { secrets = {}, ...settings } = valid as RepoSettings & { secrets?: Record<string, string> };
  return { settings, secrets, mistakes, placeOf: (key) => `${file}, line ${lineOf(lines, key)}` };
}

/** For editors. */
export function settingsJsonSchema(): object {
  return z.toJSONSchema(repoSettingsSchema, { io: "input", target: "draft-7" });
}
