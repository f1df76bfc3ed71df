import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryDirectory } from "../../../test/support/tools.ts";
import { logLine, openLog } from "../src/router/log.ts";

test("S-32 S-39 a value cannot forge a line or a field, or reach a terminal", () => {
  const line = logLine(new Date(0), "warn", "eval.decided", {
    kind: "ignore",
    reason: 'a\n1970 INFO x b="c" \x1b[2J\u009b\u202e',
    ticket: null,
  });
  expect(line).toBe(
    '1970-01-01T00:00:00.000Z WARN eval.decided kind=ignore reason="a\\n1970 INFO x b=\\"c\\" \\u001b[2J\\u009b\\u202e"\n',
  );
});

test("S-39 the log is rotated, five old files are kept, and the newest line is in one of the two newest", async () => {
  const directory = temporaryDirectory();
  const log = openLog(join(directory, "engine.log"), undefined, "1K");
  for (let count = 1; count <= 300; count++) log.info("test.line", { count });
  await log.close();
  expect(readdirSync(directory)).toEqual(["engine.log", ...[1, 2, 3, 4, 5].map((number) => `engine.log.${number}`)]);
  expect(["engine.log.1", "engine.log"].map((name) => readFileSync(join(directory, name), "utf8")).join("")).toMatch(
    /count=300\n$/,
  );
});
