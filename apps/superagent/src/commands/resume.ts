import { postToRouter } from "../panel-client.ts";
import { print } from "../terminal.ts";

export async function resume(): Promise<void> {
  await postToRouter("executor/pause", { paused: false });
  print("Resumed.");
}
