import fc from "fast-check";
import { expect, test } from "vitest";
import { fitBody, markerOf, noticeBody } from "../src/text/markers.ts";

const forge = { name: "GitHub", maxBodyLength: 65_536 };
const markup = fc
  .array(
    fc.constantFrom("<!-- superagent", ":id", " -->", "<!--", "\n", "> ", "```", "~~~", "😀", "x".repeat(30_000)),
    { maxLength: 12 },
  )
  .map((parts) => parts.join(""));

test("S-3 S-32 whatever an agent writes, a notice fits, is whole text, and has one marker: its own", () => {
  const property = fc.property(markup, (text) => {
    const body = noticeBody("own", text, false, forge);
    expect([
      body.length <= 65_536,
      body.isWellFormed(),
      markerOf(body),
      body.split(/<!--\s*superagent/).length,
    ]).toEqual([true, true, "own", 2]);
    expect([
      markerOf(body.replace(/^/gm, "> ")),
      markerOf(`${body}\nA reply`),
      markerOf(fitBody(text, "Closes #1", forge)),
    ]).toEqual([null, null, null]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
