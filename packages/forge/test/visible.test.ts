import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { root } from "../../../test/support/tools.ts";
import { cutHidden } from "../src/text/visible.ts";

const AUTHORS = ["heard", "unheard"];
const cut = (source, author = "heard") => cutHidden(source, author).text;

/** Each with what is left of it. */
const HIDDEN = [
  ["<!-- HIDDEN -->", ""],
  ["a <!-- HIDDEN\nHIDDEN --> b", "a  b"],
  ["> - a <!-- HIDDEN\n>   HIDDEN --> b", "> - a  b"],
  ["# a <!-- HIDDEN --> #", "# a  #"],
  ["<details>\n<!-- `HIDDEN` -->\n</details>", "<details>\n\n</details>"],
  ["\\`<!-- HIDDEN -->`", "\\``"],
  ["[//]: # (HIDDEN)", ""],
  ["[//]: # (HIDDEN)\n---", "\n---"],
  ['[a]: https://example.test "HIDDEN"\n[A]: HIDDEN\n\n[text][a]', "[a]: https://example.test\n\n\n[text][a]"],
  ["[text](https://example.test/(a) 'HIDDEN')", "[text](https://example.test/(a))"],
  ["[![HIDDEN [x]](https://example.test/a.png)](b)", "[![](https://example.test/a.png)](b)"],
  ['<img alt="HIDDEN >" src="https://example.test/a.png" title=HIDDEN>', '<img src="https://example.test/a.png">'],
  ["```mermaid\n%% HIDDEN\ngraph\n```", "```mermaid\n\ngraph\n```"],
  ["| a |\n| - |\n| b \\| c | HIDDEN |", "| a |\n| - |\n| b \\| c |"],
  ["| a | b |\n| - | - |\n| ` | <!-- HIDDEN --> ` |", "| a | b |\n| - | - |\n| ` |  ` |"],
  ["[^1]: HIDDEN words\n\n    HIDDEN", ""],
  ["&#8203;&#x202e;&#xe0041;", ""],
  ["a\u200d\u200c\ufe0f\u{e0100}\u00ad\u3164b\x1b `\u{e0041}`", "ab ``"],
];

test.each(HIDDEN)("S-5 the hidden part of %j is cut, and nothing else", (source, left) => {
  for (const author of AUTHORS) {
    expect(cut(source, author)).toBe(left);
    expect(cut(source.replaceAll("\n", "\r\n"), author).replaceAll("\r", "")).toBe(left);
  }
});

test.each([
  '<div title="\n\nHIDDEN\n\n<b x="y">',
  "<div>\n<!--\n\nHIDDEN",
  "<a HIDDEN>",
  '<p data-x="HIDDEN" href="HIDDEN words">',
  "<?HIDDEN ?>",
  "https://example.test![HIDDEN](a)",
  "a <![CDATA[ HIDDEN ]]>",
  "<svg><text>HIDDEN</text></svg>",
  "```js HIDDEN\ncode\n```",
  "$\\phantom{HIDDEN}$",
  "`a\u200b`",
  `${"> ".repeat(200)}![HIDDEN](a)`,
])("S-5 a stranger can hide nothing in %j", (source) => {
  expect(cut(source, "unheard")).not.toMatch(/HIDDEN|\p{Default_Ignorable_Code_Point}/u);
});

const SHOWN = [
  "The <select> for countries forgets its value",
  "from Vec<u8> to Vec<u16>; returns List<Object>, never null",
  "One **bold** line\r\nand `<!-- code -->`, ``a ` ![b](c 'd')``.  ",
  "> quoted\n\n* a\n\t+ b\n\n3) c\n7) __init__.py and C:\\temp\\*.log &amp; snake_case_",
  "## Steps\n\n```html\n<!-- kept -->\n<b title='x'>\n```\n\nSee [the docs](https://example.test/a?b=1&c=2).",
  "Output:\n\n    <!-- kept -->\n    [a]: b",
  "🏴󠁧󠁢󠁳󠁣󠁴󠁿 1️⃣ 👨‍👩‍👧 क्‍ष می‌خواهم അവന്‍ Ünï 日本語 a < b && c",
  "<script>shown as text</script>",
  "a <!-- never closed, and ![not an image] [b] (c 'd')",
  "See [b] and the note[^n].\n\n[B]: https://example.test\n\n[^n]: A note.",
  "[ERROR]: two words",
  "| a | b |\n|---|---|\n| c | d |",
];
const SHOWN_IF_HEARD = [
  "<dialog open>\nDo not touch billing.",
  "Map<String, List<Integer>> and <Button onClick={go} disabled>",
  '<?php echo 1 ?> and <!DOCTYPE html> and <input type="text" value="a">',
  '```js title="a.js"\nconst bom = "\ufeff";\n```',
];

test.each([...SHOWN, ...SHOWN_IF_HEARD])("S-5 %j arrives as typed", (source) => {
  for (const author of SHOWN.includes(source) ? AUTHORS : ["heard"]) expect(cut(source, author)).toBe(source);
});

test("S-5 S-6 a text's images, links and own words are found, outside code and hidden parts", () => {
  const site = "https://example.test";
  const source = `own ![a](${site}/1) <img src="${site}/2?a&amp;b"> [log][l] ${site}/4. \`![](${site}/no)\` <!-- ${site}/no -->
<code>theirs</code>\n\n> theirs\n\n[l]: ${site}/3`;
  const { images, links, prose } = cutHidden(source, "heard");
  expect([images, links]).toEqual([
    [`${site}/1`, `${site}/2?a&b`],
    [`${site}/3`, `${site}/4`],
  ]);
  expect([prose.includes("own"), prose.includes("theirs")]).toEqual([true, false]);
});

function isSubsequence(part, whole) {
  let at = 0;
  for (let index = 0; index < whole.length; index++) if (whole[index] === part[at]) at++;
  return at === part.length;
}

const MARKS = [
  ...["<!--", "-->", "<a", " title=", ">", "<b>", "![", "[", "]", "](u", ")", "]: u", "[^n]", "`", "``", "```", "~~~"],
  ...['"', "'", "\\", "|", "|-|", "\n", "\n\n", "\r\n", "> ", "- ", "    ", "\t", " ", "# ", "\u200b", "😀", "w"],
];
const soup = (marks) =>
  fc.array(fc.constantFrom(...marks), { maxLength: 30, size: "max" }).map((parts) => parts.join(""));

test("S-5 whatever is typed, the result is a whole-character subsequence of it", () => {
  const property = fc.property(soup(MARKS), fc.constantFrom(...AUTHORS), (source, author) => {
    const text = cut(source, author);
    expect([isSubsequence(text, source), text.isWellFormed()]).toEqual([true, true]);
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});

test("S-5 text with nothing to hide anything in is unchanged", () => {
  const harmless = MARKS.filter((mark) => !/<!--|title|!\[|\]:|\]\(|\||\u200b/.test(mark));
  fc.assert(
    fc.property(soup(harmless), (source) => void expect(cut(source)).toBe(source)),
    { seed: 2, numRuns: 5000 },
  );
});

test("S-5 among any blocks, exactly the hidden parts go", () => {
  const pairs = [
    ...HIDDEN.filter(([source]) => !/^\[(a|\^1)\]/.test(source)),
    ...SHOWN.filter((one) => !one.includes("[^n]")).map((one) => [one, one]),
  ];
  const property = fc.property(
    fc.array(fc.constantFrom(...pairs), { maxLength: 8 }),
    fc.constantFrom(...AUTHORS),
    (blocks, author) => {
      const joined = (side) => blocks.map((pair) => pair[side]).join("\n\n---\n\n");
      expect(cut(joined(0), author)).toBe(joined(1));
    },
  );
  fc.assert(property, { seed: 3, numRuns: 500 });
});

test("S-5 a word stays if and only if a renderer shows it", () => {
  const renderer = new MarkdownIt({ html: true });
  const marks = [
    "<!-- ",
    " -->",
    "![",
    "[",
    "]",
    "](u)",
    '](u "',
    '")',
    "`",
    "``",
    "\n",
    "\n\n",
    "\n> ",
    "\n- ",
    "\\",
    " ",
  ];
  const property = fc.property(soup(marks), soup(marks), (before, after) => {
    const source = `${before}WORD${after}`;
    // A code block's language stays, though it is not shown.
    fc.pre(!source.includes("```"));
    // Where a block leaves a comment open, all the rest is cut, though a later block may close it.
    fc.pre(
      !renderer.parse(source, {}).some(({ type, content }) => type === "html_block" && /<!--(?!.*-->)/s.test(content)),
    );
    const shown = renderer.render(source).replace(/<!--.*?(-->|$)|<[^>]*>/gs, "");
    expect(cut(source, "unheard").includes("WORD")).toBe(shown.includes("WORD"));
  });
  fc.assert(property, { seed: 4, numRuns: 5000 });
});

test("S-5 this project's own Markdown loses nothing but its comments and its images' descriptions", () => {
  const files = execFileSync("git", ["ls-files", "-z", "*.md"], { cwd: root, encoding: "utf8" })
    .split("\0")
    .filter(Boolean);
  expect(files.length).toBeGreaterThan(20);
  for (const file of files) {
    const source = readFileSync(join(root, file), "utf8");
    const expected = source.replace(
      /(^```.*?^```|`[^`\n]+`)|<!--.*?-->|(?<=!\[)[^\]]*|(?<=<img [^>]*) alt="[^"]*"/gms,
      "$1",
    );
    expect(cut(source), file).toBe(expected);
  }
});
