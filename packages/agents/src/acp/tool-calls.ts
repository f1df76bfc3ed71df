/** An agent sends each tool call in pieces. These become one `tool` entry and one `result` entry of the transcript. */
import type { SessionUpdate, ToolCallContent } from "@agentclientprotocol/sdk";
import type { TranscriptEntry } from "@superagent/engine";
import { structuredPatch } from "diff";
import * as z from "zod";

type Entry = Omit<TranscriptEntry, "at">;

interface Call {
  firstTitle: string;
  title: string;
  output: string;
  diff: string;
}

/** Codex sends a command's output and its exit code beside the content, in `_meta` and `rawOutput`. */
const exitSchema = z.object({ exit_code: z.number() });
const chunkSchema = z.object({ data: z.string() });
/** Of endless output, this much of the start and of the end is held. The transcript keeps less. */
const HELD_LENGTH = 100_000;
const DIFF_TIMEOUT_MS = 500;

function diffOf(part: ToolCallContent): string {
  if (part.type !== "diff") return "";
  const { path, oldText, newText } = part;
  const patch = structuredPatch(path, path, oldText ?? "", newText, "", "", { context: 3, timeout: DIFF_TIMEOUT_MS });
  const hunks = (patch?.hunks ?? []).flatMap(({ oldStart, newStart, lines }) => [
    `@@ -${oldStart} +${newStart} @@`,
    ...lines.filter((line) => !line.startsWith("\\")),
  ]);
  return hunks.length > 0 ? `diff --git a/${path} b/${path}\n${hunks.join("\n")}\n` : "";
}

function textOf(part: ToolCallContent): string {
  return part.type === "content" && part.content.type === "text" ? part.content.text : "";
}

export class ToolCalls {
  private readonly open = new Map<string, Call>();

  /** The entries that an update adds. A call can begin and end in the same one. */
  entriesFor(update: SessionUpdate): Entry[] {
    if (update.sessionUpdate !== "tool_call" && update.sessionUpdate !== "tool_call_update") return [];
    const { toolCallId: id, status, content } = update;
    const entries: Entry[] = [];
    let call = this.open.get(id);
    if (!call) {
      // An update with no title is a late one, for a call that has ended.
      if (!update.title) return [];
      call = { firstTitle: update.title, title: update.title, output: "", diff: "" };
      this.open.set(id, call);
      entries.push({ role: "tool", text: call.title, call: id });
    }
    const chunk = chunkSchema.safeParse(update._meta?.terminal_output_delta).data?.data ?? "";
    call.title = update.title || call.title;
    call.diff = content?.map(diffOf).join("") || call.diff;
    call.output = content?.map(textOf).join("") || call.output + chunk;
    if (call.output.length > 3 * HELD_LENGTH)
      call.output = call.output.slice(0, HELD_LENGTH) + call.output.slice(-HELD_LENGTH);
    if (status !== "completed" && status !== "failed") return entries;

    this.open.delete(id);
    const code = exitSchema.safeParse(update._meta?.terminal_exit ?? update.rawOutput).data?.exit_code;
    const failed = status === "failed" || Boolean(code);
    const text = code ? `${call.output.trimEnd()}\n\nCommand exited with code ${code}`.trimStart() : call.output;
    const title = call.title === call.firstTitle ? undefined : call.title;
    return [...entries, { role: "result", text, call: id, failed, title, diff: (!failed && call.diff) || undefined }];
  }
}
