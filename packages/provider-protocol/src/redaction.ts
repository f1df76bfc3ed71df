import { decodeKey } from "./keys.ts";
import type { ReceivedAgent } from "./schemas.ts";

const TOKENS = /(nsec1|sprt_tok_|gh[pousr]_|github_pat_)[^\s"']*/gi;

/** The key in both its forms, and the auth tag. */
export function identitySecrets({ private_key_nsec: key, auth_tag: tag }: ReceivedAgent): string[] {
  return [key.trim(), decodeKey(key)?.secret ?? "", tag?.trim() ?? "", ...(tag?.match(/[0-9a-f]{128}/) ?? [])];
}

export function variableValues({ env_vars, launch }: ReceivedAgent): string[] {
  return [env_vars, launch?.env, launch?.policy_env].flatMap((variables) => Object.values(variables ?? {}));
}

/** H-12: the given values of four characters or more, longest first, then whatever looks like a token. */
export function redact(text: string, secrets: string[] = []): string {
  const forms = secrets
    .filter(({ length }) => length >= 4)
    .flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1)]);
  // A value must not be found again inside the replacement of another.
  const masked = forms
    .sort((a, b) => b.length - a.length)
    .reduce((safe, form) => safe.replaceAll(form, "\0"), text.replaceAll("\0", ""));
  return masked.replace(TOKENS, "\0").replaceAll("\0", "[REDACTED]");
}
