import { program } from "../../tsup.base.ts";

const OPTIONAL = /^(encoding|bufferutil|utf-8-validate|supports-color)$/;

/** A single executable can load no package, and would warn of each optional one that a library looks for. */
const withoutOptionalPackages = {
  name: "without-optional-packages",
  setup(build) {
    build.onResolve({ filter: OPTIONAL }, ({ path }) => ({ path, namespace: "absent" }));
    build.onLoad({ filter: /./, namespace: "absent" }, () => ({ contents: 'throw new Error("not bundled")' }));
  },
};

// A single executable holds one CommonJS script.
export default {
  ...program,
  entry: ["src/main.ts"],
  format: "cjs",
  banner: {},
  esbuildPlugins: [withoutOptionalPackages],
};
