#!/usr/bin/env node
// Health jobs ask for the status every minute, so it is answered before anything else is loaded.
const words = process.argv.slice(2).join(" ");
if (words === "status" || words === "status --json")
  (await import("./commands/status.ts")).status(words.endsWith("json"));
else await (await import("./cli.ts")).main(process.argv.slice(2));

export {};
