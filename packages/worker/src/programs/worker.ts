/** A worker on the router's machine: `node worker.js POST`. */
import { appendFileSync } from "node:fs";
import { postFiles } from "../local/post.ts";
import { serveLocally } from "../local/serve.ts";

const post = process.argv[2] ?? "";
// A tab closes with its process, and takes its screen along.
process.on("uncaughtExceptionMonitor", (error) => appendFileSync(postFiles(post).log, `${error.stack}\n`));
process.stdout.on("error", () => {});

const { TERM = "xterm-256color", COLORTERM = "" } = process.env;
const { worker, done } = await serveLocally(post, { TERM, COLORTERM });
process.on("SIGHUP", () => worker.leave({ kind: "crashed", error: "Its tab was closed." }));
for (const signal of ["SIGTERM", "SIGINT"])
  process.on(signal, () => worker.leave({ kind: "crashed", error: `The worker was ended by ${signal}.` }));
await done;
process.exit(0);
