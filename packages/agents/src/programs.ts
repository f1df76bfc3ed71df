import { fileURLToPath } from "node:url";

/** The same from `src` and from `dist`, here or in an app that bundles this package. A CommonJS bundle has no address. */
export const piExtensionFile = import.meta.url
  ? fileURLToPath(new URL("../dist/pi-extension.js", import.meta.url))
  : "";
