/** The agent's tools besides `ticket_report`. All of them speak to the router (S-80, S-83, S-86). */
import { randomUUID } from "node:crypto";
import { type AgentTool, defineTool } from "@superagent/agents";
import {
  checklistSchema,
  readThreadSchema,
  setBaseSchema,
  type ToolAnswer,
  type ToolRequest,
  type WorkerEvent,
} from "@superagent/engine";
import * as z from "zod";

/** Codex gives up on a tool after a minute. */
const ANSWER_TIMEOUT_MS = 50_000;
const NO_ANSWER: ToolAnswer = { text: "The router has not answered yet. Call this again in a while.", failed: true };

export class RouterTools {
  private readonly waiting = new Map<string, (answer: ToolAnswer) => void>();

  constructor(private readonly emit: (event: WorkerEvent) => void) {}

  readonly all: AgentTool[] = [
    defineTool(
      "ticket_progress",
      "Shows your checklist to the people on the thread. Give all of it each time: when you have a plan, and when an item is done.",
      z.object({ items: checklistSchema }),
      ({ items }) => {
        this.emit({ type: "checklist", items });
        return { text: "Noted." };
      },
    ),
    defineTool(
      "read_thread",
      "Reads an issue or pull request of this repository, with its comments, reviews, checks and diff, and makes its commits available to git fetch.",
      readThreadSchema,
      (input) => this.ask({ tool: "read_thread", ...input }),
    ),
    defineTool(
      "set_base",
      "Moves this ticket and your workspace to another branch, into which the pull request then goes. Call it alone, before you change anything.",
      setBaseSchema,
      ({ branch }) => this.ask({ tool: "set_base", branch: branch.replace(/^origin\//, "") }),
    ),
  ];

  private ask(request: ToolRequest): Promise<ToolAnswer> {
    const call = randomUUID();
    return new Promise((resolve) => {
      this.waiting.set(call, resolve);
      setTimeout(() => this.answer(call, NO_ANSWER), ANSWER_TIMEOUT_MS).unref();
      this.emit({ type: "called", call, request });
    });
  }

  answer(call: string, answer: ToolAnswer): void {
    this.waiting.get(call)?.(answer);
    this.waiting.delete(call);
  }
}
