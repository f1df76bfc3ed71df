import { program } from "../../tsup.base.ts";

/**
 * Libraries look for optional packages with `require` in a `try`. A single executable can load none, and would print a
 * warning on stderr each time before it throws. This `require` throws without the warning.
 */
const QUIET_REQUIRE = `"use strict";
require = ((load) => (id) => {
  if (load("node:module").isBuiltin(id)) return load(id);
  throw Object.assign(new Error("Cannot find module " + id), { code: "MODULE_NOT_FOUND" });
})(require);`;

// A single executable holds one CommonJS script.
export default { ...program, entry: ["src/main.ts"], format: "cjs", banner: { js: QUIET_REQUIRE } };
