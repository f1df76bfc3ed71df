/** Proposes a `.superagent.toml` from a repository's lockfiles and scripts. */
import * as z from "zod";

/** The files at the repository's top. */
export interface Project {
  has(name: string): boolean;
  read(name: string): string;
}

interface Recipe {
  prepare: string;
  inputs: string[];
  verify: string[];
  tests: string[];
}

const scriptsSchema = z.object({ scripts: z.record(z.string(), z.string()) });
/** In the order in which they run. */
const SCRIPTS = ["build", "lint", "typecheck", "test"];

function scriptsOf(project: Project): string[] {
  try {
    const { scripts } = scriptsSchema.parse(JSON.parse(project.read("package.json").trim()));
    // `npm init` writes a test script that always fails.
    return SCRIPTS.filter((name) => scripts[name] && !scripts[name].includes("no test specified"));
  } catch {
    return [];
  }
}

function nodeManager({ has }: Project): [manager: string, prepare: string, inputs: string[]] {
  if (has("pnpm-lock.yaml")) return ["pnpm", "pnpm install --frozen-lockfile", ["pnpm-*.yaml", ".pnpmfile.*"]];
  if (has("yarn.lock")) {
    const flag = has(".yarnrc.yml") ? "--immutable" : "--frozen-lockfile";
    return ["yarn", `yarn install ${flag}`, ["yarn.lock", ".yarnrc*"]];
  }
  const lock = ["npm-shrinkwrap.json", "package-lock.json"].find(has);
  return lock ? ["npm", "npm ci", [lock]] : ["npm", "npm install --no-package-lock", []];
}

function node(project: Project): Recipe | null {
  if (!project.has("package.json")) return null;
  const [manager, prepare, inputs] = nodeManager(project);
  return {
    prepare,
    // Installing applies patches, and generates Prisma's client.
    inputs: [
      ...inputs,
      "package.json",
      ".npmrc",
      "patches/",
      ...(project.read("package.json").includes("prisma") ? ["*.prisma"] : []),
    ],
    verify: scriptsOf(project).map((name) => `${manager} ${name === "test" ? name : `run ${name}`}`),
    tests: ["*.{test,spec}.*", "{test,tests,__tests__}/"],
  };
}

function python({ has, read }: Project): Recipe | null {
  const manager = ["uv", "poetry"].find((name) => has(`${name}.lock`));
  if (!manager) return null;
  const runner = /^name = "pytest"/m.test(read(`${manager}.lock`)) ? "pytest" : "python -m unittest";
  return {
    // An environment inside the project can be copied.
    prepare: manager === "uv" ? "uv sync --locked" : "POETRY_VIRTUALENVS_IN_PROJECT=true poetry install",
    inputs: [`${manager}.lock`, `${manager}.toml`, "pyproject.toml", ".python-version"],
    verify: [`${manager} run ${runner}`],
    tests: ["test_*.py", "*_test.py", "tests/"],
  };
}

function rust({ has }: Project): Recipe | null {
  if (!has("Cargo.toml")) return null;
  const locked = has("Cargo.lock") ? " --locked" : "";
  const inputs = ["Cargo.lock", "Cargo.toml", "rust-toolchain*"];
  return { prepare: `cargo fetch${locked}`, inputs, verify: [`cargo test${locked}`], tests: ["tests/"] };
}

function go({ has }: Project): Recipe | null {
  if (!has("go.mod")) return null;
  const inputs = ["go.mod", "go.sum", "go.work*"];
  return { prepare: "go mod download", inputs, verify: ["go test ./..."], tests: ["*_test.go", "testdata/"] };
}

/** Null if it knows none of the project's tools. */
export function proposeSettings(project: Project): string | null {
  const recipes = [node, python, rust, go].flatMap((recipeFor) => recipeFor(project) ?? []);
  if (recipes.length === 0) return null;
  const list = (key: "inputs" | "tests") => {
    const patterns = new Set(recipes.flatMap((recipe) => recipe[key]));
    return `[${[...patterns].map((pattern) => `"${pattern}"`).join(", ")}]`;
  };
  const verify = recipes.flatMap((recipe) => recipe.verify).join(" && ");
  return `prepare = "${recipes.map(({ prepare }) => prepare).join(" && ")}"
prepare_inputs = ${list("inputs")}
${verify ? `verify = "${verify}"` : '# verify = "a command that builds and tests it"'}
tests = ${list("tests")}
self_review = true
`;
}
