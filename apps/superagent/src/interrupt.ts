/** Aborts on the first SIGINT, SIGTERM or SIGHUP. A second signal ends the process at once, which loses nothing either. */
export function untilInterrupted(): AbortController {
  const controller = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"])
    process.on(signal, () => (controller.signal.aborted ? process.exit(1) : controller.abort()));
  return controller;
}
