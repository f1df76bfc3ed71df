/** Every setting: its check, its default and its documentation. */
import { delimiter, resolve } from "node:path";
import { hostEntry } from "@superagent/sandbox";
import * as z from "zod";
import { type Env, expandHome } from "../state.ts";

export const PREFIX = "PI_SUPERAGENT_";

const text = z.string();
/** People write lists as `a,b`, `a b`, `a;b`, `"a","b"`, `[a, b]` or `(a b)`. */
const list = text.transform((value) =>
  value
    .replace(/^\s*[[({](.*)[\])}]\s*$/s, "$1")
    .split(/[,;，、"'\s]+/)
    .filter(Boolean),
);
const logins = list
  .transform((names) => names.map((name) => name.replace(/^@/, "")))
  .refine(
    (names) => names.length > 0 && names.every((name) => /^[\w*][\w*.-]*(\[bot\])?$/.test(name)),
    "logins with commas between them, such as ada,grace; teams and email addresses are not logins",
  );
const prices = list
  .refine(
    (entries) => entries.every((entry) => /^[^=]+=\$?\d*\.?\d+(\/\$?\d*\.?\d+){1,3}$/.test(entry)),
    "model=input/output in dollars for a million tokens, such as my-model=3/15",
  )
  .transform((entries) =>
    Object.fromEntries(
      entries.map((entry) => {
        const [model = "", figures = ""] = entry.split("=");
        const [input = 0, output = 0, cacheRead, cacheWrite] = figures.replaceAll("$", "").split("/").map(Number);
        return [model, { input, output, cacheRead, cacheWrite }];
      }),
    ),
  );
const flag = z.stringbool({ error: "on or off" });
const number = (expected: string, pattern: RegExp, min: number, max = Infinity) =>
  text
    .regex(pattern, expected)
    .transform((value) => Number(value.replace("$", "")))
    .refine((value) => value >= min && value <= max, expected);
const whole = (min: number, max?: number) =>
  number(`a whole number ${max ? `from ${min} to ${max}` : `of at least ${min}`}`, /^\d+$/, min, max);
const amount = number("a number above 0, such as 20 or 7.50", /^\$?\d*\.?\d+$/, Number.MIN_VALUE);
const port = whole(0, 65_535);
const address = text
  .regex(/^((\[[\da-f:]+\]|[\w.-]*):)?\d{1,5}$/i, "HOST:PORT or :PORT")
  .transform((value) => ({
    host: value.replace(/:?\d+$/, "").replace(/[[\]]/g, "") || undefined,
    port: Number(/\d+$/.exec(value)?.[0]),
  }))
  .refine(({ port }) => port <= 65_535, "a port of at most 65535");

/** `owner/name`, from that or from any address of the repository. */
export function repoName(given: string): string | null {
  const path = given.replace(/^(\w+:\/\/[^/]+\/|[\w-]+@[\w.-]+:|github\.com\/)/, "");
  const [, owner, name, rest] = /^([\w-][\w.-]*)\/([\w.-]+?)(?:\.git)?(\/.*)?$/.exec(path) ?? [];
  return owner && (path !== given || !rest || rest === "/") && !/^\.+$/.test(name ?? "") ? `${owner}/${name}` : null;
}

const repos = list
  .refine((given) => given.length > 0 && given.every(repoName), "owner/name, or several with commas between them")
  .transform((given) => [...new Map(given.map((one) => [repoName(one)?.toLowerCase(), repoName(one) ?? ""])).values()]);

const providerConfig = text.transform((value, context) => {
  try {
    return z.record(z.string(), z.unknown()).parse(JSON.parse(value));
  } catch {
    context.addIssue("a JSON object, in single quotes");
    return z.NEVER;
  }
});

/** Relative paths are read from `base`, so that they mean the same wherever a command is run. */
export function settingShapes(env: Env, base: string) {
  const path = text.transform((value) => resolve(base, expandHome(value, env)));
  const paths = text.transform((value) =>
    value.split(new RegExp(`[,${delimiter}]`)).flatMap((one) => (one.trim() ? path.parse(one.trim()) : [])),
  );
  return {
    GITHUB_REPO: repos
      .default([])
      .describe("`owner/name` or its URL; several with commas between them. Optional with `GITEA_REPO`"),
    GITHUB_TOKEN_FILE: path.optional().describe("A file with the router's token. Without it, `gh`'s login is used"),
    GITHUB_SELF: text.optional().describe("The token's login, when that account is the router's alone"),
    GITHUB_APP_ID: text.optional().describe("Act as this GitHub App instead"),
    GITHUB_APP_KEY_FILE: path.optional().describe("The App's private key"),
    GITHUB_API_URL: z
      .url({ protocol: /^https?$/, error: "an address such as https://HOST/api/v3" })
      .prefault("https://api.github.com")
      .describe("For GitHub Enterprise Server, `https://HOST/api/v3`"),
    GITEA_URL: z
      .url({ protocol: /^https?$/, error: "an address such as https://git.example.com" })
      .refine((url) => !/[@?#]/.test(url), "the server's address alone, such as https://git.example.com")
      .transform((url) => url.replace(/(\/api\/v1)?\/*$/, ""))
      .optional()
      .describe("The address of a Gitea server, as in a browser"),
    GITEA_REPO: repos.default([]).describe("`owner/name` on that server; several with commas between them"),
    GITEA_TOKEN_FILE: path.optional().describe("A file with the router's token for Gitea"),
    GITEA_SELF: text.optional().describe("That token's login, when the account is the router's alone"),
    WEBHOOK_PORT: port.optional().describe("Takes signed webhooks, on every interface. A delivery only wakes the poll"),
    WEBHOOK_SECRET_FILE: path.optional().describe("A file with the webhook's secret"),
    GITHUB_READS_PER_MINUTE: whole(30)
      .prefault("380")
      .describe("The most reads a minute, for all repositories together. Lower it where routers share a credential"),
    TICK_MS: whole(50, 3_600_000).prefault("5000").describe("The poll interval"),
    ALLOWED: logins
      .optional()
      .describe("The only logins that are heard; `*` stands for anything. Without it, all who can write are"),
    BOTS: logins.prefault("pi-*,fleet-*").describe("Patterns of logins that are never heard"),
    MENTION: text.optional().describe("If set, a new request must contain this, outside quotes and code"),
    LABEL: text.optional().describe("A label that asks for an issue, or for a pull request's review, with no judge"),
    CONTEXT_BOTS: logins.optional().describe("Bots whose comments go along as untrusted material"),
    BRANCH_PREFIX: text
      .regex(/^(?!.*(\.\.|\/\/|\/\.|\.lock\/))\w[\w./-]*$/, "the start of a branch name, such as agent/")
      .prefault("superagent/")
      .describe("The start of every ticket's branch name"),
    ALLOW_WORKFLOWS: flag
      .prefault("off")
      .describe("Lets commits change `.github/workflows/`, and on Gitea its own workflow folders"),
    AGENT: text
      .regex(/^(pi|claude|codex|gemini|acp:\s*\S.*)$/, "pi, claude, codex, gemini or acp:<command line>")
      .prefault("pi")
      .describe("`pi`, `claude`, `codex`, `gemini` or `acp:<command line>`"),
    JUDGE_THINKING: z
      .enum(
        ["off", "minimal", "low", "medium", "high", "xhigh", "max"],
        "off, minimal, low, medium, high, xhigh or max",
      )
      .prefault("low")
      .describe("The judge's thinking level, with pi"),
    JUDGE_MODEL: text.optional().describe("The judge's model, in the agent's own naming"),
    WORKER_MODEL: text.optional().describe("The workers' model"),
    MODEL_PRICES: prices
      .optional()
      .describe(
        "US dollars for a million tokens, in place of the price list: `my-model=3/15`, as input/output, or with /cache read/cache write after them",
      ),
    WORKERS: text
      .regex(
        /^(auto|herdr|tmux|headless|provider:[a-z0-9][a-z0-9_-]*)$/,
        "auto, herdr, tmux, headless or provider:<id>",
      )
      .prefault("auto")
      .describe(
        "`herdr`, `tmux`, `headless` or `provider:<id>`; `auto` takes the first of the local three that is there",
      ),
    MAX_WORKERS: whole(1).prefault("4").describe("Runs at once"),
    GRACE: whole(1, 3600).prefault("30").describe("Seconds within which a stop ends a ticket's processes"),
    MAX_COST: amount.prefault("20").describe("US dollars a ticket"),
    MAX_MINUTES: amount.prefault("240").describe("Running minutes a ticket"),
    MAX_DAILY_COST: amount.prefault("100").describe("US dollars a UTC day"),
    PROVIDER_CONFIG: providerConfig.optional().describe("Remote workers: the provider's `provider_config`, as JSON"),
    RELAY_URL: z
      .url({ protocol: /^wss?$/, error: "an address that starts with ws:// or wss://" })
      .optional()
      .describe("Remote workers: the relay's address, as they see it"),
    RELAY_LISTEN: address
      .optional()
      .describe("Where the built-in relay listens. Without it, `RELAY_URL` is someone else's relay"),
    WORKER_SILENCE: whole(3, 86_400)
      .prefault("180")
      .describe("Remote workers: seconds of silence after which the provider is asked about one"),
    ORPHAN_HOURS: amount
      .prefault("72")
      .describe("Remote workers: hours without a router after which one stops by itself"),
    GITEA_CLONE_TOKEN_FILE: path.optional().describe("A read-only token with which remote workers fetch from Gitea"),
    CLONE_TOKEN_FILE: path
      .optional()
      .describe("Remote workers: a read-only token for cloning private repositories, where there is no App"),
    HERDR: text.prefault("herdr").describe("The herdr program"),
    HERDR_WORKSPACE: text.prefault("superagent").describe("The herdr workspace, or tmux session, that holds the tabs"),
    HERDR_SESSION: text
      .prefault("superagent")
      .describe("The herdr session, if it exists; otherwise the default one is used"),
    WORKTREES: path.prefault("work").describe("Where workspaces are kept"),
    KEEP_WORKTREES: whole(0).prefault("20").describe("How many finished workspaces are kept"),
    KEEP_TRANSCRIPT_DAYS: amount.prefault("90").describe("For how many days an ended ticket's transcript is kept"),
    PREPARE: text
      .optional()
      .describe(
        "A shell command that runs in each new workspace, inside the sandbox, with `PI_SUPERAGENT_REPO`, `PI_SUPERAGENT_TICKET` and `PI_SUPERAGENT_DIR` set",
      ),
    VERIFY: text
      .optional()
      .describe("A shell command that must pass before a push, where [a repository](repositories.md) sets none"),
    VERIFY_MINUTES: number("a number of minutes above 0, at most 1440", /^\d*\.?\d+$/, Number.MIN_VALUE, 1440)
      .prefault("30")
      .describe("How long one run of `verify` may take"),
    REPO_AGENTS: list
      .refine(
        (names) => names.every((name) => /^(pi|claude|codex|gemini)$/.test(name)),
        "some of pi, claude, codex and gemini",
      )
      .optional()
      .describe("The agents that a repository may choose, besides `AGENT`"),
    REPO_MODELS: list.optional().describe("The models that a repository may choose, besides `WORKER_MODEL`"),
    REPO_NETWORK: list.optional().describe("The hosts that a repository's `network` may add; `*` for any domain name"),
    SKILLS: paths.optional().describe("Your own skills, or folders of them, for workers on this machine"),
    INSTRUCTIONS_FILE: path.optional().describe("Your own instructions, for every ticket's agent"),
    MCP_SERVERS: list.optional().describe("The names of your own MCP servers that agents get"),
    MCP_FILE: path.optional().describe("The JSON file whose `mcpServers` defines them; by default pi's `mcp.json`"),
    BLOCKED: text
      .transform((value) => value.split(",").flatMap((one) => one.trim() || []))
      .optional()
      .describe("Commands that agents may not run, with commas between them: `docker, npm publish`"),
    ALLOW_DELEGATION: flag.prefault("off").describe("Lets an agent start other agents"),
    SANDBOX: flag.prefault("on").describe("The sandbox. `off` runs agents with all your own access"),
    WORKER_ENV: list
      .refine((names) => names.every((name) => /^[A-Za-z_]\w*$/.test(name)), "variables' names, without their values")
      .optional()
      .describe("Names of variables that agents get"),
    SANDBOX_READ: paths.optional().describe("Further paths that agents may read"),
    SANDBOX_WRITE: paths.optional().describe("Further paths that agents may write"),
    NETWORK: list
      .transform((entries) => entries.map((entry) => entry.toLowerCase()))
      .refine(
        (entries) => entries.every((entry) => hostEntry(entry) && !/^(on|off|all|none|true|false|closed)$/.test(entry)),
        "open, or hosts with commas between them, such as example.com,*.example.org,10.0.0.5:8080",
      )
      .optional()
      .describe(
        "[Hosts](security.md#the-network) that agents may reach besides the package registries; `open` for any public one",
      ),
    FORWARD_PORTS: list
      .refine(
        (ports) => ports.every((one) => /^\d+$/.test(one) && Number(one) >= 1024 && Number(one) <= 65_535),
        "port numbers from 1024 to 65535, such as 5432,6379",
      )
      .optional()
      .describe("TCP ports of this machine's loopback that agents may use, such as a test database's"),
    SANDBOX_MEMORY_GB: number("a number of gigabytes, at least 0.5", /^\d*\.?\d+$/, 0.5)
      .optional()
      .describe("Memory for each worker's commands. Without it, half of the machine's"),
    SANDBOX_CPUS: number("a number of CPUs, at least 0.1", /^\d*\.?\d+$/, 0.1)
      .optional()
      .describe("CPUs for each worker's commands. Without it, nine tenths of the machine's"),
    SANDBOX_PROCESSES: whole(64, 4_000_000)
      .optional()
      .describe("Processes and threads for each worker's commands. Without it, 8,192"),
    SANDBOX_CGROUPS: paths
      .optional()
      .describe("Where there is no systemd: cgroup folders in which those three limits are set"),
    MIN_FREE_GB: number("a number of gigabytes", /^\d*\.?\d+$/, 0)
      .prefault("1")
      .describe("With less free disk space, caches are removed and no new ticket starts"),
    WORKER_TOKEN_FILE: path.optional().describe("A token of another GitHub account, which agents get as `GH_TOKEN`"),
    NOTIFY: text
      .optional()
      .describe("A shell command that runs when a ticket needs a person, a pull request is ready or health changes"),
    METRICS_LISTEN: address.optional().describe("An address that serves only health and Prometheus metrics"),
    PANEL_PORT: port.prefault("8788").describe("The panel's port on 127.0.0.1; 0 picks a free one"),
  };
}

type Shapes = ReturnType<typeof settingShapes>;
export type Settings = { [Name in keyof Shapes]: z.output<Shapes[Name]> };
