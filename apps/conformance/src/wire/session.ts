import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { type DeployRequest, deployRequest, type Identity } from "../identity.ts";
import type { Answer, CallOptions, ProviderUnderTest } from "../provider.ts";

const ANSWER_LIMIT_MS = 20_000;

/** The fields of a provider's `config_schema`. */
export type FormFields = Record<string, { type?: unknown; default?: unknown }>;

export interface WireSetup {
  provider: ProviderUnderTest;
  /** One key for the whole run, so that a provider whose deploys work is left with one agent. */
  identity: Identity;
  /** A `provider_config` that it should accept. */
  config: Record<string, unknown>;
  fields: FormFields;
}

export interface WireAnswer extends Answer {
  /** How often it connected to the cluster during the call. */
  connections: number;
}

/** Alters a valid request in place, or returns what to send instead. */
export type Change = (valid: DeployRequest, fields: FormFields) => unknown;

/** A server on loopback that counts connections and hangs up. */
class Decoy {
  connections = 0;
  private readonly server = createServer((socket) => {
    this.connections++;
    socket.destroy();
  });
  readonly address = once(this.server.listen(0, "127.0.0.1"), "listening").then(
    () => `127.0.0.1:${(this.server.address() as AddressInfo).port}`,
  );

  close(): void {
    this.server.close();
  }
}

/**
 * One check's calls, made one at a time. They share a home, a key and their addresses, so that two answers can differ only
 * because the requests do.
 */
export class WireSession {
  private readonly home: string;
  private readonly cluster = new Decoy();
  /** Its connections are not counted, since an agent that an earlier call started may keep dialling it. */
  private readonly relay = new Decoy();

  constructor(readonly setup: WireSetup) {
    this.home = setup.provider.newHome();
  }

  async send(change: Change = () => {}, options: CallOptions = {}): Promise<WireAnswer> {
    const { provider, identity, config, fields } = this.setup;
    const request = deployRequest(identity, `ws://${await this.relay.address}`, config, provider.command);
    this.cluster.connections = 0;
    const answer = await provider.ask((change(request, fields) as object | string | undefined) ?? request, {
      home: this.home,
      server: `http://${await this.cluster.address}`,
      secrets: identity.secrets,
      timeoutMs: ANSWER_LIMIT_MS,
      ...options,
    });
    return { ...answer, connections: this.cluster.connections };
  }

  info(): Promise<WireAnswer> {
    return this.send(() => ({ op: "info", request_id: crypto.randomUUID() }));
  }

  close(): void {
    this.cluster.close();
    this.relay.close();
  }
}

/** Asks for the provider's form, whose defaults fill whatever `config` lacks. */
export async function prepareWire(given: Omit<WireSetup, "fields">): Promise<WireSetup> {
  const session = new WireSession({ ...given, fields: {} });
  const { reply } = await session.info().finally(() => session.close());
  const fields: FormFields = Object(Object(reply.config_schema).properties);
  const defaults = Object.entries(fields).flatMap(([name, field]) =>
    field?.default === undefined ? [] : [[name, field.default]],
  );
  return { ...given, fields, config: { ...Object.fromEntries(defaults), ...given.config } };
}
