import fc from "fast-check";
import { expect, test } from "vitest";
import { fitBody, markerOf, noticeBody } from "../src/text/markers.ts";
import { render } from "../src/text/rendered.ts";

test.each([
  "<!-- HIDDEN -->",
  "a <!-- HIDDEN\nHIDDEN --> b",
  "<div>\n<!--\n\nHIDDEN",
  '<div title="\n\nHIDDEN\n\n<b x="y">',
  "[//]: # (HIDDEN)",
  '[a]: https://example.test "HIDDEN"\n\n[text][a]',
  "![HIDDEN](https://example.test/a.png)",
  '<img alt="HIDDEN" src="https://example.test/a.png">',
  "[](https://example.test/HIDDEN)",
  "<HIDDEN instructions>",
  "<?HIDDEN ?>",
  "<svg><text>HIDDEN</text></svg>",
  "```js HIDDEN\ncode\n```",
  "```mermaid\n%% HIDDEN\ngraph\n```",
  "| a |\n| - |\n| b | HIDDEN |",
  "[^1]: HIDDEN words",
  "$\\phantom{HIDDEN}$",
  "&#8203;&#x202e;&#xe0041;",
  "a\u200d\u200c\ufe0f\u{e0100}\u00ad\u3164b\x1b",
])("S-5 nothing hidden comes through %j", (source) => {
  expect(render(source).text).not.toMatch(/HIDDEN|[\p{Default_Ignorable_Code_Point}]|[^\P{Cc}\n]/u);
});

test.each([
  "One **bold** line\nand `<!-- code -->`.\n\n> quoted\n\n- a\n- b\n\n1. c\n2. d",
  "## Steps\n\n```html\n<!-- kept -->\n<b>\n```\n\nSee [the docs](https://example.test/a?b=1&c=2).",
  "🏴󠁧󠁢󠁳󠁣󠁴󠁿 1️⃣ 👨‍👩‍👧 क्‍ष Ünï 日本語 a < b && c",
  "<script>shown as text</script>",
])("S-5 what shows survives: %j", (source) => {
  expect(render(source.replaceAll("\n", "\r\n")).text).toBe(source);
});

test("S-5 the largest comment, of the worst nesting, gives text of about its own size", () => {
  for (const unit of ["> ", "<blockquote>\n", "- ", "[", "*a ", "<b>", "\u200b😀"])
    expect(render(unit.repeat(65_536 / unit.length)).text.length).toBeLessThan(4_000_000);
});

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
