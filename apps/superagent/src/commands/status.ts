import { EXIT_CODES, readStatus, type Status } from "../router/health.ts";
import { statePaths } from "../state.ts";
import { paint, print, printJson, stripControls } from "../terminal.ts";

const HEADLINES = {
  healthy: ["green", "healthy"],
  held: ["yellow", "running, but work is held"],
  down: ["red", "down"],
  failing: ["red", "running, but a part is failing"],
  setup: ["yellow", "waiting for setup"],
} as const;

function problemLine(mark: string, problem: string, fix: string): string {
  return `${mark} ${stripControls(problem)}${fix && `\n  ${stripControls(fix)}`}`;
}

/** These two causes end in a repository's id, which tells people nothing. Their messages give its name. */
function partName(cause: string): string {
  return cause.replace(/^(settings|prepare):.*/, "$1");
}

export function describeStatus({
  status,
  failing = {},
  setup = [],
  problems = [],
  warnings = [],
  tickets,
  ...about
}: Status): string[] {
  // A pause is named in the headline already.
  const held = problems.filter(({ level, cause }) => level === "held" && cause !== "paused");
  const [style, headline] = HEADLINES[status === "healthy" && held.length > 0 ? "held" : status];
  const logins = [about.githubAs, about.giteaAs && `${about.giteaAs} on Gitea`].filter(Boolean).join(", and as ");
  const fixFor = (part: string) => problems.find(({ cause }) => cause === part)?.fix ?? "";
  const counts = Object.entries(tickets ?? {}).flatMap(([name, count]) =>
    count > 0 ? `${count} ${name === "review" ? "in review" : name}` : [],
  );
  return [
    `superagent is ${paint(style, about.starting && status === "healthy" ? "starting" : headline)}${about.paused ? ", and paused (`superagent resume`)" : ""}.`,
    ...(status === "down"
      ? [`${about.stoppedOnPurpose ? "It was stopped. " : ""}Start it with \`superagent start\`.`]
      : []),
    ...(about.repos
      ? [`  watching  ${about.repos.join(", ")}${logins ? ` as ${logins}` : ""}`, `  workers   ${about.workers}`]
      : []),
    ...(tickets
      ? [
          `  tickets   ${counts.join(", ") || "none yet"}`,
          `  panel     ${about.panelUrl} (open it with \`superagent panel\`)`,
        ]
      : []),
    ...setup.map(({ problem, fix }) => problemLine(paint("yellow", "✗"), problem, fix)),
    ...Object.entries(failing).map(([part, error]) =>
      problemLine(paint("red", "✗"), `${partName(part)}: ${error}`, fixFor(part)),
    ),
    ...held.map(({ problem, fix }) => problemLine(paint("yellow", "!"), problem, fix)),
    ...warnings.map((warning) => `${paint("yellow", "!")} ${stripControls(warning)}`),
  ];
}

export function status(json: boolean): void {
  const current = readStatus(statePaths(process.env));
  if (json) printJson(current);
  else print(...describeStatus(current));
  process.exitCode = EXIT_CODES[current.status];
}
