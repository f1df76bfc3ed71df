import { rmSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { untilInterrupted } from "../interrupt.ts";
import { runRouter } from "../router/run.ts";
import { statePaths } from "../state.ts";

export async function run(background: boolean): Promise<void> {
  // Optimising the WebAssembly parser behind `fetch` costs a tenth of an idle router's memory, and gains it nothing.
  setFlagsFromString("--liftoff-only");
  if (!background) rmSync(statePaths(process.env).stopped, { force: true });
  await runRouter(
    { env: process.env, echo: background ? undefined : (line) => process.stdout.write(line) },
    untilInterrupted().signal,
  );
  process.exit(0);
}
