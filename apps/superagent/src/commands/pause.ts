import { postToRouter } from "../panel-client.ts";
import { print } from "../terminal.ts";

export async function pause(): Promise<void> {
  await postToRouter("executor/pause", { paused: true });
  print("Paused. Requests are still judged and queued, and runs under way finish, but no run starts.");
}
