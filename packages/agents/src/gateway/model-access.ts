/** One agent's way to its model: a gateway, the settings that lead there, and what is learnt from its calls. */
import { existsSync, readFileSync } from "node:fs";
import type { Usage } from "@superagent/engine";
import { type GatewayOptions, type ModelCall, networkRules, startGateway } from "@superagent/sandbox";
import type { AgentSettings } from "../agent.ts";
import { classifyFailure, type Failure } from "../failures.ts";
import { allowsRemoteTools, standIns } from "./stand-ins.ts";
import { UsageLedger } from "./usage.ts";

export interface ModelAccess {
  /** For the agent's program. They hold no key that the gateway carries. */
  settings: AgentSettings;
  /** Takes what the agent says that it has spent. */
  agentSpent(usage: Usage): void;
  /** The agent's last call of its main model. It then forgets the calls so far. */
  takeLastCall(): { model: string; isPriced: boolean; failure: Failure | null } | undefined;
  close(): Promise<void>;
}

/** A worker's own environment is bare, so Node has not read the operator's certificates. */
function authorities({ env }: AgentSettings): string[] {
  const files = [env.NODE_EXTRA_CA_CERTS, env.SSL_CERT_FILE];
  return files.flatMap((file) => (file && existsSync(file) ? readFileSync(file, "utf8") : []));
}

/** Without a sandbox the agent has the operator's proxy, which must not be asked for the gateway. */
function loopbackPastProxy({ sandbox, env }: AgentSettings): Record<string, string> {
  const hosts = [env.no_proxy ?? env.NO_PROXY ?? [], "127.0.0.1"].flat().join(",");
  return sandbox ? {} : { NO_PROXY: hosts, no_proxy: hosts };
}

export async function openModelAccess(
  settings: AgentSettings,
  spent: (usage: Usage) => void,
  refusal?: GatewayOptions["refusal"],
): Promise<ModelAccess> {
  const ledger = new UsageLedger(spent);
  // Agents also ask other models for small things. The model of the largest request is the main one.
  let main: ModelCall | undefined;
  const gateway = await startGateway({
    allowRemoteTools: allowsRemoteTools(settings),
    proxy: (settings.sandbox?.network ?? networkRules([], settings.env)).upstream,
    authorities: authorities(settings),
    refusal,
    onCall(call) {
      const isMain = !main || call.model === main.model || call.requestLength > main.requestLength;
      if (isMain && !call.isSide) main = call;
      if (call.usage.tokens > 0) ledger.fromGateway(call.usage, call.hasOwnPrice);
    },
  });
  try {
    const {
      files,
      modelEnv,
      direct,
      hosts = [],
    } = standIns(settings, (route) => gateway.add({ ...route, prices: { ...route.prices, ...settings.prices } }));
    const modelUrls = [gateway.url, ...hosts, ...(direct.length > 0 ? settings.modelUrls : [])];
    return {
      settings: { ...settings, files, modelEnv: { ...modelEnv, ...loopbackPastProxy(settings) }, modelUrls },
      agentSpent: (usage) => ledger.fromAgent(usage),
      takeLastCall() {
        if (!main) return undefined;
        const { model, usage, failure } = main;
        main = undefined;
        return {
          model,
          isPriced: usage.cost !== null,
          failure: failure && classifyFailure(failure.text, failure.status),
        };
      },
      close: gateway.close,
    };
  } catch (error) {
    await gateway.close();
    throw error;
  }
}
