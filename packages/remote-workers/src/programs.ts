import { fileURLToPath } from "node:url";

/** The program that a worker's image must start. A CommonJS bundle has no address. */
export const harnessProgram = import.meta.url ? fileURLToPath(new URL("../dist/harness.js", import.meta.url)) : "";
