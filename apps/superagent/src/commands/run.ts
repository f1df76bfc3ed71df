import { rmSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { runRouter } from "../router/run.ts";
import { statePaths } from "../state.ts";

/** Aborts on the first request to end. A second one ends the process at once, which loses nothing either. */
export function untilInterrupted(): AbortController {
  const controller = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"])
    process.on(signal, () => (controller.signal.aborted ? process.exit(1) : controller.abort()));
  return controller;
}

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
