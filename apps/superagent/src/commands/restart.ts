import { stopRouter } from "../router/process.ts";
import { statePaths } from "../state.ts";
import { withProgress } from "../terminal.ts";
import { start } from "./start.ts";

export async function restart(): Promise<void> {
  await withProgress("Stopping", () => stopRouter(statePaths(process.env)));
  await start();
}
