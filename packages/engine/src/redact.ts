/** Anything shorter would match ordinary words. */
const SHORTEST_SECRET = 8;

/** Replaces each secret, as it is or URL-encoded, JSON-escaped or in base64. */
export function redact(text: string, secrets: Iterable<string>): string {
  return replaceForms(text, secretForms(secrets));
}

function replaceForms(text: string, forms: string[]): string {
  return forms.reduce((safe, form) => safe.replaceAll(form, "[REDACTED]"), text);
}

/** The spellings in which secrets leak by accident, longest first. */
export function secretForms(secrets: Iterable<string>): string[] {
  const forms = [...secrets]
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .flatMap((secret) => {
      const escaped = encodeURIComponent(secret);
      const bytes = escaped.replace(/%(..)/g, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
      // The last group of base64 depends on what follows the secret.
      const base64 = btoa(bytes).slice(0, Math.floor(bytes.length / 3) * 4);
      return [secret, escaped, JSON.stringify(secret).slice(1, -1), base64];
    });
  return [...new Set(forms)].sort((a, b) => b.length - a.length);
}

/** Keys whose values are looked up later, and so must stay as they are. */
const IDENTIFIERS = new Set(
  "id type kind status repo repoName thread trigger ticket assignment branch pushBranch base bundle lfs".split(" "),
);

/** Redacts every text in a JSON value. */
export function redactAll<T>(value: T, secrets: Iterable<string>): T {
  const forms = secretForms(secrets);
  const json = JSON.stringify(value);
  if (!forms.some((form) => json.includes(JSON.stringify(form).slice(1, -1)))) return value;
  return JSON.parse(json, (key, item: unknown) =>
    typeof item === "string" && !IDENTIFIERS.has(key) ? replaceForms(item, forms) : item,
  );
}
