import { program } from "../../tsup.base.ts";

/** A single executable can load no package, and would warn of each optional one that a library looks for. */
const OPTIONAL = /^(encoding|bufferutil|utf-8-validate|supports-color)$/;
/** Only the client's kubeconfig is used. These serve its generated API, and are most of its size and of its start. */
const GENERATED_API = /^(\.\/gen\/index\.js|node-fetch)$/;

const leaveOut = {
  name: "leave-out",
  setup(build) {
    build.onResolve({ filter: OPTIONAL }, ({ path }) => ({ path, namespace: "absent" }));
    build.onLoad({ filter: /./, namespace: "absent" }, () => ({ contents: 'throw new Error("not bundled")' }));
    build.onResolve({ filter: GENERATED_API }, ({ path }) => ({ path, namespace: "empty" }));
    build.onLoad({ filter: /./, namespace: "empty" }, () => ({ contents: "module.exports = {}" }));
  },
};

// A single executable holds one CommonJS script.
export default { ...program, entry: ["src/main.ts"], format: "cjs", banner: {}, esbuildPlugins: [leaveOut] };
