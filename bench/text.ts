/** The text cutter, on the longest comments that GitHub takes. */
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
];

export async function text() {
  for (const unit of UNITS) {
    const times = [];
    for (const length of [LONGEST, 10 * LONGEST]) {
      const source = unit.repeat(length / unit.length);
      times.push(Math.round(await timed(() => cutHidden(source, "unheard"))));
    }
    console.log(`${JSON.stringify(unit)}: ${times[0]} ms, and ${times[1]} ms at ten times the length`);
  }
}
