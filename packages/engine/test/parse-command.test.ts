import fc from "fast-check";
import { expect, test } from "vitest";
import { parseCommand } from "../src/parse-command.ts";

const NAMES = ["@robot", "hey_agent"];

test.each([
  "/stop",
  " `/Stop`. ",
  "**/STOP!**",
  "```\n/stop\n```",
  "@Robot, /stop",
  "/stop hey_agent",
  "> Comment `/stop` to end this.\r\n/stop",
  "/stop\n\nSent from my phone\n\nOn Monday, robot wrote:\n> I have paused",
  "On Mon, 4 Jan 2027, robot <a@example.test> wrote:\n\n> I have paused\n\n/stop",
])("S-23 %j is a stop", (text) => {
  expect(parseCommand(text, NAMES)).toBe("stop");
});

test.each([
  "Does `/stop` work?",
  "/stop?",
  "/stop the timer when the page closes",
  "/stopwatch",
  "./stop",
  "stop",
  "~~/stop~~",
  "> /stop",
  "Do not type this:\n/stop",
  "@someone /stop",
  "```\n/stop\n/start\n```",
  "",
])("S-23 %j is no command", (text) => {
  expect(parseCommand(text, NAMES)).toBeNull();
});

const line = fc.string({ unit: "grapheme" }).map((text) => text.replace(/[\r\n]/g, ""));
const lineEnd = fc.constantFrom("\n", "\r\n", "\n\n");
const quotes = fc.array(fc.oneof(line, fc.constant("/stop")).map((text) => `> ${text}`));
const stop = fc
  .tuple(
    fc.mixedCase(fc.constant("/stop")),
    fc.constantFrom("", "`", "``", "**", "_"),
    fc.constantFrom("", ".", "!", " \t"),
  )
  .map(([word, mark, end]) => `${mark}${word}${mark}${end}`);

test("S-23 a command counts after any quotes, and whatever follows it", () => {
  const property = fc.property(quotes, stop, fc.array(line), lineEnd, (before, command, after, end) => {
    expect(parseCommand([...before, command, ...after].join(end), NAMES)).toBe("stop");
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("S-23 a command does not count in a quote, beside other words, or after a line of the writer's own", () => {
  const word = fc.stringMatching(/^[a-z]{1,8}$/);
  const property = fc.property(quotes, stop, word, lineEnd, (before, command, own, end) => {
    for (const rest of [`> ${command}`, `${own} ${command}`, `${command} ${own}`, own + end + command]) {
      expect(parseCommand([...before, rest].join(end), NAMES)).toBeNull();
    }
  });
  fc.assert(property, { seed: 2, numRuns: 1000 });
});
