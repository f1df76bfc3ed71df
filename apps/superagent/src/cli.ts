import { PERIODS } from "@superagent/engine";
import yargs from "yargs";
import manifest from "../package.json" with { type: "json" };
import { reportFailure } from "./failure.ts";

const toggle = (describe: string) => ({ type: "boolean", default: false, describe }) as const;
const json = toggle("Print JSON");
const ticket = {
  type: "string",
  demandOption: true,
  describe: "An issue's number, owner/name#number, its address, or a ticket's id",
} as const;

/** Each command is imported when it is run, so that none pays for the others' dependencies. */
export async function main(args: string[]): Promise<void> {
  const cli = yargs(args)
    .scriptName("superagent")
    .usage("Open a GitHub issue; a coding agent does it.\n\nUsage: $0 <command>")
    .command(
      "demo [request]",
      "Watch an issue become a merged pull request, with no account or key",
      (command) =>
        command
          .positional("request", { type: "string", describe: "With --agent: what to ask of it" })
          .options({ once: toggle("Exit when the story ends"), json: toggle("End with a line of JSON") })
          .options({
            agent: { type: "string", describe: "Let your real agent work on the demo repository" },
            "use-login": toggle("Use the login that `superagent login` made"),
          })
          .example('$0 demo --agent pi "Add a --shout option"', ""),
      async (flags) => (await import("./commands/demo.ts")).demo(flags),
    )
    .command(
      "init [repo]",
      "Find what is on this machine, and write the settings; or add a repository to them",
      (command) =>
        command
          .positional("repo", { type: "string", describe: "owner/name; by default, this directory's origin" })
          .options({
            agent: { type: "string", describe: "pi, claude, codex, gemini or acp:<command line>" },
            "token-file": {
              type: "string",
              describe: "A file with a token: Gitea's, or GitHub's in place of gh's login",
            },
            "gitea-url": {
              type: "string",
              describe: "The Gitea server, where the repository's address does not show it",
            },
            "api-url": { type: "string", describe: "For GitHub Enterprise Server, https://HOST/api/v3" },
            mention: { type: "string", describe: 'Take only requests that contain this; "" takes all' },
            yes: { ...toggle("Ask nothing"), alias: "y" },
            force: toggle("Replace config.env, keeping the old one as config.env.old"),
          })
          .example("$0 init owner/name --token-file ~/token --yes", ""),
      async (flags) => (await import("./commands/init.ts")).init(flags),
    )
    .command("login", "Sign the agents in to a model subscription", {}, async () =>
      (await import("./commands/login.ts")).login(),
    )
    .command(
      "doctor",
      "Try every part for real, and say how to mend each failure",
      { json, verify: toggle("Also run each repository's prepare and verify") },
      async (flags) => (await import("./commands/doctor.ts")).doctor(flags),
    )
    .command(
      "start",
      "Start the router in the background",
      { "unless-stopped": toggle("Do nothing after `superagent stop`") },
      async (flags) => (await import("./commands/start.ts")).start(flags.unlessStopped),
    )
    .command(
      "stop",
      "Stop the router; workers carry on",
      { all: { type: "boolean", default: false, describe: "Park the workers too" } } as const,
      async (flags) => (await import("./commands/stop.ts")).stop(flags.all),
    )
    .command("restart", "Restart the router, which is safe at any time", {}, async () =>
      (await import("./commands/restart.ts")).restart(),
    )
    .command(
      "run",
      "Run the router in the foreground",
      { background: { ...toggle(""), hidden: true } },
      async (flags) => (await import("./router-whole.ts")).main(flags.background),
    )
    .command("status", "Exit 0 healthy, 1 down, 2 a part is failing, 3 waiting for setup", { json }, async (flags) =>
      (await import("./commands/status.ts")).status(flags.json),
    )
    .command(
      "tickets [words..]",
      "List or search tickets, the last changed first",
      (command) =>
        command
          .positional("words", { type: "string", array: true, describe: "Words of the title, or a number" })
          .options({
            json,
            repo: { type: "string", describe: "owner/name" },
            author: { type: "string", describe: "Who asked" },
            status: { type: "string", describe: "A status or an ending, such as waiting or merged" },
            decisions: toggle("List what became of each issue, comment and review instead"),
            limit: { type: "number", default: 30 },
            page: { type: "number", default: 1 },
          })
          .example("$0 tickets upload --status merged", "")
          .example("$0 tickets --decisions --status ignore", ""),
      async (flags) => (await import("./commands/tickets.ts")).tickets(flags),
    )
    .command(
      "report [period]",
      "Show what was spent, and what came of it",
      (command) => command.positional("period", { choices: PERIODS, default: "week" as const }).options({ json }),
      async (flags) => (await import("./commands/report.ts")).report(flags.period, flags.json),
    )
    .command(
      "show <ticket>",
      "Show a timeline, or why a request was ignored or filtered",
      (command) => command.positional("ticket", ticket).options({ json }).example("$0 show 12", ""),
      async (flags) => (await import("./commands/show.ts")).show(flags.ticket, flags.json),
    )
    .command(
      "logs",
      "Print the end of engine.log",
      {
        json,
        follow: { ...toggle("Keep printing"), alias: "f" },
        lines: { type: "number", default: 50, alias: "n" },
      } as const,
      async (flags) => (await import("./commands/logs.ts")).logs(flags),
    )
    .command(
      "ticket <action> <ticket>",
      "stop a ticket for good, or retry one that waits",
      (command) =>
        command
          .positional("action", { choices: ["stop", "retry"], demandOption: true } as const)
          .positional("ticket", ticket)
          .example("$0 ticket stop 12", ""),
      async (flags) => (await import("./commands/ticket.ts")).actOnTicket(flags.action, flags.ticket),
    )
    .command(
      "attach <ticket>",
      "Go to a worker's tab",
      (command) => command.positional("ticket", ticket),
      async (flags) => (await import("./commands/attach.ts")).attach(flags.ticket),
    )
    .command("pause", "Start no more runs", {}, async () => (await import("./commands/pause.ts")).pause())
    .command("resume", "Start runs again", {}, async () => (await import("./commands/resume.ts")).resume())
    .command(
      "panel",
      "Open the panel in a browser",
      { open: { type: "boolean", default: true, describe: "--no-open only prints its address" } } as const,
      async (flags) => (await import("./commands/panel.ts")).panel(flags.open),
    )
    .command(
      "backup [directory]",
      "Copy the database and the settings, also while running",
      (command) => command.positional("directory", { type: "string" }),
      async (flags) => (await import("./commands/backup.ts")).backup(flags.directory),
    )
    .command(
      "service <action>",
      "install or uninstall a user job that keeps the router running",
      (command) => command.positional("action", { choices: ["install", "uninstall"], demandOption: true } as const),
      async (flags) => (await import("./commands/service.ts")).service(flags.action),
    )
    .completion("completion", "Print a completion script for bash or zsh")
    .example("$0 demo", "See it work")
    .example("$0 init && $0 start", "Use it on this directory's repository")
    .version(manifest.version)
    .alias("help", "h")
    .wrap(Math.min(process.stdout.columns || 100, 110))
    .strict()
    .recommendCommands()
    .demandCommand(1, "Name a command.")
    .fail((message, error) => {
      throw error ?? Object.assign(new Error(`${message}\nSee \`superagent --help\`.`), { exitCode: 64 });
    });
  await reportFailure(async () => (args.length === 0 ? cli.showHelp("log") : cli.parseAsync()));
}
