import { fileURLToPath } from "node:url";

/** The same from `src` and from `dist`, here or in an app that bundles this package. */
export const piExtensionFile = fileURLToPath(new URL("../dist/pi-extension.js", import.meta.url));
