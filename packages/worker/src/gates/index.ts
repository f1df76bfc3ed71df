import type { RunAgentOptions } from "@superagent/agents";
import { codeBlock, type WorkerCommand, type WorkerEvent } from "@superagent/engine";
import type { Preparation } from "../prepare/prepare.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { readAgain } from "./second-reading.ts";
import { verifyCommit } from "./verify.ts";

export type GateCommand = Extract<WorkerCommand, { type: "verify" | "review" }>;

/** Does what a gate waits for. It reads the ticket's workspace, and changes nothing in it. */
export async function doGateTask(
  command: GateCommand,
  workspace: Workspace,
  preparation: Preparation,
  onUsage: RunAgentOptions["onUsage"],
): Promise<WorkerEvent> {
  const { commit } = command;
  const { note, profile } = preparation;
  if (command.type === "review") {
    note(`A second reader has ${commit.slice(0, 12)}.`);
    const reading = await readAgain(workspace, preparation, command, onUsage);
    note(`The second reading: ${reading.error ?? (reading.findings.join("\n") || "no findings.")}`);
    return { type: "reviewed", commit, reading };
  }
  // Notes are Markdown.
  note(`Running on a clean copy of ${commit.slice(0, 12)}:\n${codeBlock(profile.verify ?? "")}`);
  const answer = await verifyCommit(workspace, preparation, commit);
  const { result, reason, log } = answer.verification;
  note(`verify: ${result}${reason && ` (${reason})`}.${log && `\n${codeBlock(log)}`}`);
  return { type: "verified", commit, ...answer };
}
