/** The three kinds of credential, and what each may do. */
import { createVerify, generateKeyPairSync, randomBytes } from "node:crypto";
import { appJson, installationJson } from "./api/accounts.ts";
import { type Site, stamp } from "./api/json.ts";
import { type Answer, Refusal } from "./api/route.ts";

const TOKEN_LIFE_MS = 3_600_000;

export type Permission = "metadata" | "contents" | "issues" | "pull_requests" | "actions" | "checks" | "statuses";
export type Rights = Partial<Record<Permission, "read" | "write">>;

/** What the router's docs ask for. */
const USUAL_RIGHTS: Rights = {
  contents: "write",
  issues: "write",
  pull_requests: "write",
  actions: "read",
  checks: "read",
  statuses: "read",
};

export interface Grant {
  login: string;
  /** A fine-grained token cannot have `checks`, whatever its rights say. */
  kind: "classic" | "fine-grained" | "installation";
  rights: Rights;
  validFrom: number;
  expiresAt: number;
  /** It can only clone this repository. */
  readOnly?: string;
}

export function allows(grant: Grant, permission: Permission, writes: boolean): boolean {
  if (permission === "metadata") return !writes;
  if (permission === "checks" && grant.kind === "fine-grained") return false;
  if (grant.readOnly) return permission === "contents" && !writes;
  const right = grant.rights[permission];
  return right === "write" || (right === "read" && !writes);
}

export function notAccessible({ kind }: Grant): string {
  return `Resource not accessible by ${kind === "installation" ? "integration" : "personal access token"}`;
}

export class Credentials {
  /** How long an App's new token is refused, as it is while GitHub's replicas catch up. */
  newTokenLagMs = 0;
  private readonly grants = new Map<string, Grant>();
  private app: { slug: string; publicKey: string; rights: Rights } | null = null;

  constructor(
    private readonly site: Site,
    private readonly now: () => number,
  ) {}

  token(login: string, grant: Partial<Grant>): string {
    const token = `standin_${randomBytes(16).toString("hex")}`;
    const rights = USUAL_RIGHTS;
    this.grants.set(token, { login, kind: "classic", rights, validFrom: 0, expiresAt: Infinity, ...grant });
    return token;
  }

  expireTokens(login: string): void {
    for (const grant of this.grants.values()) if (grant.login === login) grant.expiresAt = 0;
  }

  grantFor(authorization: unknown): Grant | undefined {
    const [scheme, value = ""] = String(authorization).split(" ");
    const grant = this.grants.get(scheme === "Basic" ? (atob(value).split(":")[1] ?? "") : value);
    return grant && grant.validFrom <= this.now() && this.now() < grant.expiresAt ? grant : undefined;
  }

  createApp(slug: string, rights = USUAL_RIGHTS): { appId: string; privateKey: string } {
    const { publicKey, privateKey } = generateKeyPairSync("rsa", {
      modulusLength: 2048,
      publicKeyEncoding: { type: "spki", format: "pem" },
      privateKeyEncoding: { type: "pkcs1", format: "pem" },
    });
    this.app = { slug, publicKey, rights };
    return { appId: "1", privateKey };
  }

  /** The endpoints that an App calls with its JSON web token. */
  answerApp(path: string, authorization: string, input: { repositories?: string[]; permissions?: object }): Answer {
    const [header, claims, signature = ""] = authorization.replace(/^bearer /i, "").split(".");
    const verifier = createVerify("RSA-SHA256").update(`${header}.${claims}`);
    if (!this.app || !verifier.verify(this.app.publicKey, signature, "base64url")) {
      throw new Refusal(401, "A JSON web token could not be decoded");
    }
    const { slug, rights } = this.app;
    if (path === "/app") return { body: appJson(this.site, slug) };
    if (path.endsWith("/installation")) return { body: installationJson(this.site, 1, slug, rights) };
    const validFrom = this.now() + this.newTokenLagMs;
    const expiresAt = this.now() + TOKEN_LIFE_MS;
    const readOnly = JSON.stringify(input.permissions) === '{"contents":"read"}' ? input.repositories?.[0] : undefined;
    const token = this.token(`${slug}[bot]`, { kind: "installation", rights, validFrom, expiresAt, readOnly });
    return { status: 201, body: { token, expires_at: stamp(expiresAt) } };
  }
}
