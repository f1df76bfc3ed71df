import { fileURLToPath } from "node:url";

/** The program of a worker on the router's machine. Its one argument is the worker's directory. A CommonJS bundle has no address. */
export const workerProgram = import.meta.url ? fileURLToPath(new URL("../dist/worker.js", import.meta.url)) : "";
