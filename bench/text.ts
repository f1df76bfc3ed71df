/** The text cutter, the search for references and the command parser, on the longest comments that GitHub takes. */
import { parseCommand } from "../packages/engine/src/parse-command.ts";
import { refersTo } from "../packages/forge/src/text/references.ts";
import { cutHidden } from "../packages/forge/src/text/visible.ts";
import { timed } from "./measuring.ts";

const LONGEST = 65_000;
const UNITS = [
  "A line of plain words.\n",
  "[",
  "]",
  "![a](",
  "[a]((",
  "`a``",
  "> ",
  "- a\n  ",
  "a <!--",
  "|a\n|-\n",
  "\u200b😀",
  "a.",
  "✔️ A line of a log.\n",
];

function read(source) {
  cutHidden(source, "unheard");
  refersTo(source, { number: 1, repoName: "acme/widgets", url: "https://github.test/acme/widgets/issues/1" });
  parseCommand(source);
}

export async function text() {
  for (const unit of UNITS) {
    const times = [];
    for (const length of [LONGEST, 10 * LONGEST]) {
      const source = unit.repeat(length / unit.length);
      times.push(Math.round(await timed(() => read(source))));
    }
    console.log(`${JSON.stringify(unit)}: ${times[0]} ms, and ${times[1]} ms at ten times the length`);
  }
}
