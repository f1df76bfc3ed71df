#!/usr/bin/env node
// Health jobs ask for the status every minute, so it is answered here, in CommonJS, before anything else is loaded.
import { status } from "./commands/status.ts";

const args = process.argv.slice(2);
if (/^status( --json)?$/.test(args.join(" "))) status(args.length > 1);
else void import("./cli.ts").then(({ main }) => main(args));
