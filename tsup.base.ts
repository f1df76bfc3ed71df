import type { Options } from "tsup";

/** A library: ES modules with declarations, its dependencies left outside. */
export const library: Options = {
  entry: ["src/index.ts"],
  format: "esm",
  target: "node20",
  // `npm run typecheck` checks the types once. Checking them again for each library would double the build's time.
  dts: { compilerOptions: { noCheck: true } },
  silent: true,
  removeNodeProtocol: false,
};

/** A program: the workspace's libraries are bundled from source, so that its tarball installs alone. */
export const program: Options = {
  ...library,
  dts: false,
  minifyWhitespace: true,
  minifySyntax: true,
  // write-file-atomic reads `__filename`, which ES modules lack.
  shims: true,
  // Bundled CommonJS dependencies still call `require` for Node's own modules.
  banner: {
    js: 'import { createRequire as bundleRequire } from "node:module"; const require = bundleRequire(import.meta.url);',
  },
  esbuildOptions(options) {
    options.conditions = ["@superagent/source"];
    // The Kubernetes client's `node-fetch` loads Node's own `punycode`, at which Node 21 and later print a warning.
    options.alias = { punycode: "punycode.js/punycode.js" };
  },
};

const PROGRAMS = { worker: "worker", harness: "remote-workers", "pi-extension": "agents", "scripted-agent": "testkit" };

/** Programs that the libraries start, each bundled whole into `dist/<name>.js`, where they look for it. */
export function sidePrograms(...names: (keyof typeof PROGRAMS)[]): Options[] {
  return names.map((name) => ({
    ...program,
    entry: { [name]: `../../packages/${PROGRAMS[name]}/src/programs/${name}.ts` },
    noExternal: [/./],
  }));
}

/** The panel's script and style sheet. */
export function page(folder: string): Options {
  const browser = { platform: "browser", target: "es2022", minify: true, dts: false } as const;
  return {
    ...library,
    ...browser,
    entry: [`${folder}/page.tsx`],
    tsconfig: `${folder}/tsconfig.json`,
    // From source, so that the page gets only the engine's files that it uses.
    esbuildOptions: program.esbuildOptions,
    noExternal: [/./],
  };
}
