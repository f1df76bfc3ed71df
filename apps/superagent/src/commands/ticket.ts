import { findTicket, openHistory } from "../lookup.ts";
import { postToRouter } from "../panel-client.ts";
import { statePaths } from "../state.ts";
import { print } from "../terminal.ts";

export async function actOnTicket(action: "stop" | "retry", reference: string): Promise<void> {
  const { id, thread, ended, status } = findTicket(openHistory(statePaths(process.env)), reference);
  const name = `${thread.repoName}#${thread.number}`;
  if (ended) throw new Error(`The ticket for ${name} has ended (${ended}). Ask on its thread to start a new one.`);
  const { stopped, retried } = await postToRouter(`tickets/${id}/${action}?from=cli`);
  if (!stopped && !retried) throw new Error(`The ticket for ${name} is not waiting; its status is ${status}.`);
  print(stopped ? `Stopped the ticket for ${name}.` : `The ticket for ${name} runs again.`);
}
