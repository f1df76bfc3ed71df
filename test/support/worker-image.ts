/** Images with real Node, git and pi, put together from this machine's files, since there is no Docker engine. */
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { clusterScript, provider } from "./cluster.ts";
import { root, tools } from "./tools.ts";

const dist = join(root, "apps/superagent/dist");
export const agentInImage = (model) => `acp:node ${join(dist, "scripted-agent.js")} ${model.url}`;

const providerScript = join(root, "apps/buzz-backend-kubernetes/dist/main.cjs");

/** `addMore` gets the ways to copy a file in and to make a link. */
function buildImage(name, entrypoint, addMore) {
  const hash = createHash("sha256")
    .update(name + entrypoint.join())
    .update(readFileSync(providerScript))
    .update(name === "router" ? readFileSync(join(dist, "router-whole.js")) : "")
    .update(readFileSync(entrypoint[0]))
    .update(readFileSync(join(dist, "pi-extension.js")))
    .update(readFileSync(join(dist, "scripted-agent.js")));
  const made = join(process.env.CLUSTER_DIR, "state", `image-${hash.digest("hex").slice(0, 12)}`);
  if (existsSync(made)) return readFileSync(made, "utf8");

  const rootfs = `${made}-${process.pid}`;
  const run = (command, ...args) => execFileSync(command, args, { encoding: "utf8" }).trim();
  const put = (from, to = from) =>
    cpSync(realpathSync(from), join(rootfs, to), { recursive: true, verbatimSymlinks: true });
  const link = (target, path) => {
    mkdirSync(dirname(join(rootfs, path)), { recursive: true });
    if (!existsSync(join(rootfs, path))) symlinkSync(target, join(rootfs, path));
  };
  const newer = existsSync(join(tools, "node.done")) ? join(tools, "node/bin/node") : process.execPath;
  const core = run("/usr/bin/git", "--exec-path");
  for (const program of [process.execPath, newer, "/usr/bin/git", "/bin/bash", join(core, "git-remote-http")]) {
    put(program);
    for (const [library] of run("ldd", program).matchAll(/\/\S+/g)) put(library);
  }
  put("/bin/busybox");
  for (const applet of run("/bin/busybox", "--list").split("\n")) link("busybox", `/bin/${applet}`);
  const pi = "/opt/node_modules/@earendil-works/pi-coding-agent";
  for (const part of ["package.json", "dist"]) put(join(tools, "agents", pi.slice(4), part), join(pi, part));
  put(join(tools, "agents/node_modules/jiti"), "/opt/node_modules/jiti");
  for (const path of [dist, join(dist, "../package.json"), providerScript]) put(path);
  link("/bin/busybox", "/usr/bin/env");
  link(process.execPath, "/usr/local/bin/node");
  for (const name of ["git", "git-upload-pack", "git-receive-pack"]) link("/usr/bin/git", join(core, name));
  writeFileSync(join(rootfs, "usr/local/bin/pi"), `#!/bin/sh\nexec ${newer} ${pi}/dist/bundle/cli.js "$@"\n`, {
    mode: 0o755,
  });
  addMore(put, link);
  mkdirSync(join(rootfs, "etc"), { recursive: true });
  writeFileSync(join(rootfs, "etc/passwd"), "agent:x:10001:10001::/home/agent:/bin/sh\n");
  run("install", "-d", "-m", "1777", join(rootfs, "tmp"));
  run("chmod", "-R", "a+rX", rootfs);
  const image = run(clusterScript, "image", name, rootfs, "/usr/local/bin/node", ...entrypoint);
  rmSync(rootfs, { recursive: true });
  writeFileSync(made, image);
  return image;
}

/** As `deploy/worker.Dockerfile` makes it. */
export const workerImage = () =>
  buildImage("worker", [join(dist, "harness.js")], (_, link) =>
    link(providerScript, "/usr/local/bin/buzz-backend-kubernetes"),
  );

/** As `deploy/router.Dockerfile` makes it: also SQLite, and the self-contained provider. */
export const routerImage = () =>
  buildImage("router", [join(dist, "superagent.cjs"), "run"], (put) => {
    put(provider, "/usr/local/bin/buzz-backend-kubernetes");
    let dependent = join(dist, "superagent.cjs");
    for (const name of ["better-sqlite3", "bindings", "file-uri-to-path"]) {
      dependent = createRequire(dependent).resolve(`${name}/package.json`);
      put(dirname(dependent), join(dist, "../node_modules", name));
    }
  });
