import { randomBytes } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { checkAgent } from "@superagent/agents";
import { createRouter, type Logger, messageOf, type Router, SetupError } from "@superagent/engine";
import { type Delivery, startWebhookServer } from "@superagent/forge";
import { type Banner, startPanel } from "@superagent/panel";
import { openStore } from "@superagent/store";
import { writePrivateFile } from "../private-file.ts";
import { type Configuration, readTextFile } from "../settings/load.ts";
import type { State } from "../state.ts";
import { buildAgent, buildJudge, knownSecrets } from "./adapters.ts";
import { buildForges, type Forges } from "./forges.ts";
import { refuseHostSwitch } from "./host-switch.ts";
import { buildHost } from "./hosts.ts";
import { buildRepositories } from "./repositories.ts";
import { keepTranscriptsFor } from "./transcripts.ts";

const SIGN_IN_WAIT_MS = 3000;

export interface Assembly {
  router: Router;
  about: { githubAs?: string; giteaAs?: string; repos: string[]; workers: string; panelUrl: string };
}

export function panelKey(state: State): string {
  const key = existsSync(state.panelKey) ? readFileSync(state.panelKey, "utf8").trim() : "";
  if (key) return key;
  writePrivateFile(state.panelKey, randomBytes(24).toString("hex"));
  return panelKey(state);
}

export function cannotListen(setting: string): (error: unknown) => never {
  return (error) => {
    throw new SetupError(
      `Cannot listen for ${setting}: ${messageOf(error)}.`,
      `Free that port, or set PI_SUPERAGENT_${setting} to another.`,
    );
  };
}

/** Throws only what the operator must mend. While a forge is down the router starts anyway, and its polls report that. */
async function trySignIn({ parts }: Forges, forge: string, signal: AbortSignal): Promise<string | undefined> {
  const signedIn = parts
    .find(({ origin }) => origin.forge === forge)
    ?.identity(signal)
    .then(
      ({ login }) => login,
      (error: unknown) => (error instanceof SetupError ? Promise.reject(error) : undefined),
    );
  return Promise.race([signedIn, setTimeout(SIGN_IN_WAIT_MS, undefined, { ref: false })]);
}

/** Builds a router with its adapters, and checks that each works. What must be closed later is added to `closers` as it opens. */
export async function assemble(
  configuration: Configuration,
  logger: Logger,
  closers: (() => void)[],
  signal: AbortSignal,
  banners: () => Banner[],
): Promise<Assembly> {
  const { settings, state } = configuration;
  const store = openStore(state.database);
  closers.push(store.close);
  refuseHostSwitch(configuration, store);
  closers.push(keepTranscriptsFor(state.transcripts, settings.KEEP_TRANSCRIPT_DAYS, store, logger));
  const agent = buildAgent(configuration);
  const repositories = buildRepositories(configuration);
  const key = panelKey(state);
  const known = knownSecrets(configuration, agent);
  const secrets = (): string[] => [
    key,
    ...known(),
    ...repositories.secrets(),
    ...source.parts.flatMap((part) => part.secrets()),
    ...workers.secrets(),
  ];
  const source = buildForges(configuration, secrets);
  const [githubAs, giteaAs] = await Promise.all([
    trySignIn(source, "GitHub", signal),
    trySignIn(source, "Gitea", signal),
    checkAgent(agent),
  ]);
  const workers = await buildHost(configuration, { agent, agentFor: repositories.agentFor, source, logger });
  closers.push(workers.close);

  const {
    MAX_WORKERS: maxWorkers,
    MAX_COST: maxCost,
    MAX_MINUTES: maxMinutes,
    MAX_DAILY_COST: maxDailyCost,
  } = settings;
  const router = createRouter({
    store,
    source,
    logger,
    secrets,
    host: workers.host,
    judge: buildJudge(configuration, agent),
    policy: { maxWorkers, maxCost, maxMinutes, maxDailyCost, branchPrefix: settings.BRANCH_PREFIX },
    profiles: repositories.rules,
    tickMs: settings.TICK_MS,
    keepWorkspaces: settings.KEEP_WORKTREES,
  });
  const panel = await startPanel({ router, key, settings, banners, port: settings.PANEL_PORT }).catch(
    cannotListen("PANEL_PORT"),
  );
  closers.push(panel.close);
  if (settings.WEBHOOK_PORT !== undefined && settings.WEBHOOK_SECRET_FILE) {
    const secret = readTextFile(settings.WEBHOOK_SECRET_FILE, "WEBHOOK_SECRET_FILE").trim();
    if (!secret) throw new SetupError(`${settings.WEBHOOK_SECRET_FILE} is empty.`, "Put the webhook's secret in it.");
    const wake = (delivery: Delivery): void => {
      for (const feed of source.receive(delivery)) router.wake(feed);
    };
    const webhooks = await startWebhookServer({ port: settings.WEBHOOK_PORT, secret, wake }).catch(
      cannotListen("WEBHOOK_PORT"),
    );
    closers.push(webhooks.close);
    logger.info("webhooks.listening", { port: webhooks.port });
  }
  const about = {
    githubAs,
    giteaAs,
    repos: [...settings.GITHUB_REPO, ...settings.GITEA_REPO],
    get workers() {
      return workers.name;
    },
    panelUrl: `http://127.0.0.1:${panel.port}`,
  };
  // A poll that works has signed in, so this makes no request.
  const learnLogin = async (): Promise<void> => {
    const polled = router.feeds().flatMap(({ feed, polledAt }) => (polledAt ? source.forgeOf(feed) : []));
    if (polled.includes("GitHub")) about.githubAs ??= await trySignIn(source, "GitHub", signal);
    if (polled.includes("Gitea")) about.giteaAs ??= await trySignIn(source, "Gitea", signal);
  };
  closers.push(router.subscribe(learnLogin));
  return { router, about };
}
