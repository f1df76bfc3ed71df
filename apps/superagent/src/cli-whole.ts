/**
 * The CLI, built as one file for the router. The usual build loads its parts when they are first needed, and a router
 * may need one days later, when an upgrade has removed it.
 */
export { main } from "./cli.ts";
