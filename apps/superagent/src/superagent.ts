#!/usr/bin/env node
// Health jobs ask for the status every minute, so it is answered here, in CommonJS, before anything else is loaded.
import { status } from "./commands/status.ts";

const args = process.argv.slice(2);

function answeredAtOnce(): boolean {
  if (!/^status( --json)?$/.test(args.join(" "))) return false;
  try {
    status(args.length > 1);
    return true;
  } catch {
    // The long way fails alike, and reports it properly.
    return false;
  }
}

if (!answeredAtOnce()) void import("./cli.ts").then(({ main }) => main(args));
