import type { Usage } from "@superagent/engine";

type Totals = { cost: number; tokens: number };

/**
 * The gateway and the agent both count, and each misses something. The agent does not see a call made from its shell,
 * and may tell only when a run ends. The gateway does not see a direct login's calls, and may lack a new model's price.
 * So the larger of the two totals is what was spent.
 */
export class UsageLedger {
  private readonly gateway: Totals = { cost: 0, tokens: 0 };
  private readonly agent: Totals = { cost: 0, tokens: 0 };
  private reported: Totals = { cost: 0, tokens: 0 };
  private hasOwnPrice = false;

  constructor(private readonly spent: (usage: Usage) => void) {}

  fromGateway(usage: Usage, hasOwnPrice: boolean): void {
    this.hasOwnPrice ||= hasOwnPrice;
    this.add(this.gateway, usage);
  }

  /** The operator's own price overrules the agent's idea of it. */
  fromAgent(usage: Usage): void {
    this.add(this.agent, this.hasOwnPrice ? { ...usage, cost: null } : usage);
  }

  private add(totals: Totals, { cost, tokens }: Usage): void {
    totals.cost += cost ?? 0;
    totals.tokens += tokens;
    const { gateway, agent, reported } = this;
    this.reported = { cost: Math.max(gateway.cost, agent.cost), tokens: Math.max(gateway.tokens, agent.tokens) };
    this.spent({
      cost: cost === null ? null : this.reported.cost - reported.cost,
      tokens: this.reported.tokens - reported.tokens,
    });
  }
}
