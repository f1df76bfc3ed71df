import { expect, test } from "vitest";
import { ToolCalls } from "../src/acp/tool-calls.ts";

test("S-69 an edit that arrives in pieces becomes one call and one result, with its last title and its diff", () => {
  const calls = new ToolCalls();
  const content = [{ type: "diff", path: "a.txt", oldText: "kept\nold", newText: "kept\nnew" }];
  const entries = [
    { sessionUpdate: "tool_call", title: "Edit", status: "pending" },
    { sessionUpdate: "tool_call_update", title: "Edit a.txt", content },
    { sessionUpdate: "tool_call_update", status: "completed" },
    { sessionUpdate: "tool_call_update", status: "completed" },
  ].flatMap((update) => calls.entriesFor({ toolCallId: "7", ...update }));
  expect(entries).toMatchObject([
    { role: "tool", call: "7", text: "Edit" },
    {
      role: "result",
      call: "7",
      failed: false,
      title: "Edit a.txt",
      diff: expect.stringContaining(" kept\n-old\n+new\n"),
    },
  ]);
});
