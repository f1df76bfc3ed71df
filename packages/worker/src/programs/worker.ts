/** A worker on the router's machine: `node worker.js DIRECTORY`. */
import { appendFileSync } from "node:fs";
import { workerFiles } from "../local/directory.ts";
import { serveLocally } from "../local/serve.ts";

const workerDirectory = process.argv[2] ?? "";
// A tab closes with its process, so an error that is only printed would be lost.
process.on("uncaughtExceptionMonitor", (error: NodeJS.ErrnoException) => {
  // EADDRINUSE means that another worker has this directory already. The log is that worker's.
  if (error.code !== "EADDRINUSE") appendFileSync(workerFiles(workerDirectory).log, `${error.stack}\n`);
});
process.stdout.on("error", () => {});

const { TERM = "xterm-256color", COLORTERM = "" } = process.env;
const { worker, done } = await serveLocally(workerDirectory, { TERM, COLORTERM }, (text) => process.stdout.write(text));
process.on("SIGHUP", () => worker.leave({ kind: "crashed", error: "Its tab was closed." }));
for (const signal of ["SIGTERM", "SIGINT"])
  process.on(signal, () => worker.leave({ kind: "crashed", error: `The worker was ended by ${signal}.` }));
await done;
process.exit(0);
