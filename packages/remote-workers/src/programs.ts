import { fileURLToPath } from "node:url";

/** The program that a worker's image must start. */
export const harnessProgram = fileURLToPath(new URL("../dist/harness.js", import.meta.url));
