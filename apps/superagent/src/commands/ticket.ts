import { orUnreadable, UnreadableRecord } from "@superagent/engine";
import { findTicket, openHistory } from "../lookup.ts";
import { postToRouter } from "../panel-client.ts";
import { statePaths } from "../state.ts";
import { print } from "../terminal.ts";

export async function actOnTicket(action: "stop" | "retry", reference: string): Promise<void> {
  const history = openHistory(statePaths(process.env));
  if (action === "stop" && orUnreadable(() => history.ticket(reference)) instanceof UnreadableRecord) {
    await postToRouter(`tickets/${reference}/stop?from=cli`);
    print(`Stopped the ticket ${reference}, and dropped what could not be read of it.`);
    return;
  }
  const { id, thread, ended, status } = findTicket(history, reference);
  const name = `${thread.repoName}#${thread.number}`;
  if (ended) throw new Error(`The ticket for ${name} has ended (${ended}). Ask on its thread to start a new one.`);
  const { stopped, retried } = await postToRouter(`tickets/${id}/${action}?from=cli`);
  if (!stopped && !retried) throw new Error(`The ticket for ${name} is not waiting; its status is ${status}.`);
  print(stopped ? `Stopped the ticket for ${name}.` : `The ticket for ${name} runs again.`);
}
