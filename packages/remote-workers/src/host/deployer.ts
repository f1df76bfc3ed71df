import { type Launch, type Logger, messageOf } from "@superagent/engine";
import {
  checkConfig,
  type DeployDetails,
  type deployAgent,
  type ProviderCall,
  ProviderError,
} from "@superagent/provider-protocol";
import pLimit from "p-limit";
import { agentFor, type WorkerTerms } from "./agent.ts";
import type { TicketChannel } from "./channel.ts";
import type { Keyring } from "./keyring.ts";

/** Each is a process, with its own copy of the provider. */
const DEPLOYS_AT_ONCE = 16;

/** After how long a deploy says what holds its instance up. Once that is known, it is asked less often. */
const REPORT_SECONDS = { first: 10, again: 20 };

export interface DeployResult {
  /** Null when the key's instance runs. It names no path on this machine, since it may be posted to a thread. */
  error: string | null;
  details: DeployDetails;
}

interface DeployerOptions {
  provider: Omit<ProviderCall, "signal">;
  providerConfig: Record<string, unknown>;
  terms: WorkerTerms;
  keyring: Keyring;
  logger: Logger;
  deployAgent: typeof deployAgent;
}

type Subject = Pick<Launch, "ticket" | "label" | "repoName">;

/** Labels by which an operator finds a ticket's Pod. A value has at most 63 characters, and no slash. */
function labelsFor({ ticket, label, repoName = "" }: Subject): string[] {
  const values = { ticket, issue: /^#(\d+)/.exec(label)?.[1] ?? "", repo: repoName.replace("/", ".") };
  return Object.entries(values).flatMap(([name, value]) => {
    const valid = value
      .replace(/[^\w.-]/g, "-")
      .slice(0, 63)
      .replace(/^[_.-]+|[_.-]+$/g, "");
    return valid ? `superagent/${name}=${valid}` : [];
  });
}

/** Calls the provider. The fields that it adds to the config are ours, and other providers ignore them (P-4). */
export class Deployer {
  private readonly limit = pLimit(DEPLOYS_AT_ONCE);

  constructor(private readonly options: DeployerOptions) {
    checkConfig(this.configFor({ ticket: "any", label: "", repoName: "" }));
  }

  private configFor(subject: Subject, isPending = false): Record<string, unknown> {
    const { providerConfig } = this.options;
    const labels = [providerConfig.labels, ...labelsFor(subject)].filter(Boolean).join(",");
    // No key is started again after its ticket, so the provider may tidy up after it.
    return {
      prune_after_seconds: 3600,
      report_after_seconds: REPORT_SECONDS[isPending ? "again" : "first"],
      ...providerConfig,
      labels,
    };
  }

  private call(channel: TicketChannel, subject: Subject, signal: AbortSignal, more = {}) {
    const { provider, terms, keyring, deployAgent } = this.options;
    const agent = agentFor(channel.deployKey, subject.label, keyring, terms);
    return this.limit(() =>
      deployAgent({ ...provider, signal }, agent, { ...this.configFor(subject, channel.record.isPending), ...more }),
    );
  }

  /** Starts the channel's key, or finds it running. It never rejects. */
  async deploy(channel: TicketChannel, subject: Subject, signal: AbortSignal): Promise<DeployResult> {
    const { keyring, logger, provider } = this.options;
    const { record, deployKey } = channel;
    try {
      keyring.admit(deployKey.pubkey);
      const { agentId, sha256, details = {} } = await this.call(channel, subject, signal);
      logger.info("worker.deployed", { ticket: record.ticket, agentId, sha256, replaced: details.replaced });
      if (deployKey.pubkey === record.pubkey) record.agentId = agentId;
      record.isPending = false;
      channel.save();
      return { error: null, details };
    } catch (error) {
      const { reason, details } = error instanceof ProviderError ? error : new ProviderError("It cannot be run.");
      if (!signal.aborted && !details.delay)
        logger.warn("deploy.failed", { ticket: record.ticket, error: messageOf(error) });
      if (details.delay) record.isPending = details.delay !== "quota";
      return { error: `Provider ${provider.id}: ${reason}`, details };
    }
  }

  /** Removes an instance that never started. Only a provider that has reported one is asked, as only it knows how. */
  async withdraw(channel: TicketChannel, signal: AbortSignal): Promise<void> {
    const { ticket, isPending } = channel.record;
    if (!isPending) return;
    await this.call(channel, { ticket, label: "", repoName: "" }, signal, { withdraw: true }).catch(
      (error: unknown) => {
        if (error instanceof ProviderError && error.details.withdrawn) return;
        this.options.logger.warn("deploy.failed", { ticket, error: messageOf(error) });
      },
    );
  }
}
