import fc from "fast-check";
import { expect, test } from "vitest";
import { parseVerdict, redactAll } from "../src/index.ts";

const decision = fc.constantFrom("accept", "ignore");

test("S-14 a verdict is read from among prose or a code fence, whatever its reason holds", () => {
  const prose = fc.string().map((text) => text.replace(/[{}]/g, ""));
  const property = fc.property(prose, decision, fc.string(), prose, (before, kind, reason, after) => {
    expect(parseVerdict(`${before}\`\`\`json\n${JSON.stringify({ decision: kind, reason })}\n\`\`\`${after}`)).toEqual({
      kind,
      reason,
    });
  });
  fc.assert(property, { seed: 1 });
});

test("S-14 other JSON, plain words and two verdicts are nonsense", () => {
  const two = fc
    .tuple(decision, decision)
    .map((kinds) => kinds.map((kind) => JSON.stringify({ decision: kind, reason: "" })).join("\n"));
  fc.assert(
    fc.property(fc.oneof(fc.json(), fc.string(), two), (reply) => void expect(parseVerdict(reply)).toBeNull()),
    { seed: 1, numRuns: 500 },
  );
});

test("S-32 a secret is redacted as it is, escaped for a URL or JSON, and in base64", () => {
  const secret = 'dummy/"secret"+value';
  const forms = [secret, encodeURIComponent(secret), JSON.stringify(secret), btoa(`${secret}\n`)];
  expect(redactAll({ deep: forms }, [secret]).deep).toEqual(
    forms.map(() => expect.stringMatching(/^"?\[REDACTED\].{0,4}$/)),
  );
});
