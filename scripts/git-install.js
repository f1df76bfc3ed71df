// Makes `npm install --global git+URL` work. In a checkout it does nothing.
//
// npm clones the repository, runs an install in the clone so that `prepare` can build it, packs the result, and
// installs that. The inner install inherits --global, and so leaves a link to the clone where the package must go.
import { execFileSync } from "node:child_process";
import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";

const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_config_(global|location|(global_|local_)?prefix)$/i.test(name)),
);
const run = (command, ...args) => execFileSync(command, args, { env, stdio: "inherit" });
const manifest = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
const isClone = existsSync("pnpm-workspace.yaml");

if (
  process.argv[2] === "prepare" &&
  /[\\/]git-clone\w+$/.test(process.cwd()) &&
  !process.env.npm_config_user_agent?.startsWith("pnpm")
) {
  const link = join(process.env.npm_config_global_prefix ?? "", "lib/node_modules", manifest(".").name);
  if (lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink() && realpathSync(link) === process.cwd()) {
    unlinkSync(link);
    mkdirSync(link);
  }
  if (!existsSync("apps/superagent/dist")) {
    // Building needs no compiled SQLite.
    env.npm_config_ignore_scripts = "true";
    run("scripts/workspace", "turbo", "run", "build", "--filter=./apps/*", "--output-logs=errors-only");
  }
} else if (process.argv[2] === "postinstall" && !isClone) {
  const needed = ["apps/superagent", "apps/buzz-backend-kubernetes"].flatMap((app) =>
    Object.entries(manifest(app).dependencies),
  );
  run(
    "npm",
    "install",
    "--prefix",
    "apps",
    "--no-audit",
    "--no-fund",
    ...needed.map((dependency) => dependency.join("@")),
  );
}
