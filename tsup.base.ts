import type { Options } from "tsup";

/** A library: ES modules with declarations, its dependencies left outside. */
export const library: Options = {
  entry: ["src/index.ts"],
  format: "esm",
  target: "node20",
  dts: true,
  silent: true,
  removeNodeProtocol: false,
};

/** A program: the workspace's libraries are bundled from source, so that its tarball installs alone. */
export const program: Options = {
  ...library,
  dts: false,
  minifyWhitespace: true,
  minifySyntax: true,
  // Bundled CommonJS dependencies still call `require` for Node's own modules.
  banner: {
    js: 'import { createRequire as bundleRequire } from "node:module"; const require = bundleRequire(import.meta.url);',
  },
  esbuildOptions(options) {
    options.conditions = ["@superagent/source"];
  },
};

/** A library with programs beside it, each bundled whole into `dist/<name>.js`. */
export function libraryWith(programs: string[], entry = ["src/index.ts"]): Options[] {
  const whole = (name: string): Options => ({
    ...program,
    entry: { [name]: `src/programs/${name}.ts` },
    noExternal: [/./],
  });
  return [{ ...library, entry }, ...programs.map(whole)];
}

/** The panel's script and style sheet. */
export function page(folder: string): Options {
  const browser = { platform: "browser", target: "es2022", minify: true, dts: false } as const;
  return {
    ...library,
    ...browser,
    entry: [`${folder}/page.tsx`],
    tsconfig: `${folder}/tsconfig.json`,
    noExternal: [/./],
  };
}
