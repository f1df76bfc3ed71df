import { fileURLToPath } from "node:url";

/** The program of a worker on the router's machine. Its one argument is the worker's directory. */
export const workerProgram = fileURLToPath(new URL("../dist/worker.js", import.meta.url));
