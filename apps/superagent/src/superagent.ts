#!/usr/bin/env node
// Health jobs ask for the status every minute, so it is answered here, in CommonJS, before anything else is loaded.
import { status } from "./commands/status.ts";

const args = process.argv.slice(2);

function triedFastStatus(): boolean {
  if (!/^status( --json)?$/.test(args.join(" "))) return false;
  try {
    status(args.length > 1);
    return true;
  } catch {
    // The full CLI meets the same error, and reports it properly.
    return false;
  }
}

// A router would otherwise keep the parser of arguments in memory for as long as it runs.
if (/^run( --background)?$/.test(args.join(" ")))
  void import("./router-whole.ts").then(({ main }) => main(args.length > 1));
else if (!triedFastStatus()) void import("./cli.ts").then(({ main }) => main(args));
