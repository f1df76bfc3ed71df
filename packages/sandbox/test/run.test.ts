/** The real sandbox, on files and loopback servers that each test makes. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, symlinkSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { exposedDirectory, plant } from "../../../test/support/files.ts";
import { describeWith, need, needProgram } from "../../../test/support/needs.ts";
import { dummyServer } from "../../../test/support/servers.ts";
import { run } from "../../../test/support/stage.ts";
import { needs, PATH, temporaryDirectory } from "../../../test/support/tools.ts";
import { checkSandbox, findLimits, findToolchains, networkRules, runSandboxed } from "../src/index.ts";
import { createProxy } from "../src/network/proxy.ts";

const isMac = process.platform === "darwin";
const toolchains = findToolchains({ PATH }, "/nonexistent", []).read;
const onlyToolchains = { files: { read: toolchains, write: [], hide: [] } };

async function inside(
  script,
  { files = {}, hosts = [], operatorEnv = {}, env = {}, limits, cwd = temporaryDirectory() } = {},
) {
  const refused = [];
  const { child, exited } = await runSandboxed(
    { command: "sh", args: ["-c", script], env: { PATH, ...env }, cwd },
    {
      files: { read: toolchains, write: [cwd], hide: [], ...files },
      network: networkRules(hosts, operatorEnv),
      limits,
    },
    { stdio: ["ignore", "pipe", "pipe"], onRefused: ({ allow }) => refused.push(allow) },
  );
  const output = await text(child.stdout);
  return { output: output.trim(), refused, ...(await exited) };
}

const sandbox = isMac ? [] : needs.sandbox;

describeWith(sandbox, "on Linux and macOS", () => {
  test("S-55 the start-up test passes", async () => {
    await expect(checkSandbox(onlyToolchains, PATH)).resolves.toBeUndefined();
  });

  test("S-31 git, Node and a forwarded port work; other files and ports do not", async () => {
    const secret = plant(join(exposedDirectory(), "project/.env"));
    const [forwarded, closed] = [await dummyServer(), await dummyServer()];
    const script = `git init -q && node -p 6*7; curl -s ${forwarded.url}; cat ${secret}; curl -s ${closed.url}; curl -sf --noproxy '' ${closed.url}`;
    expect(await inside(script, { hosts: [forwarded.host] })).toMatchObject({
      output: "42\ndummy",
      refused: [closed.host],
    });
    expect(closed.asked).toEqual([]);
  });

  test("S-31 links on the PATH are followed, as Homebrew makes them, and a linked script brings no more of its project", async () => {
    const root = exposedDirectory();
    plant(join(root, "brew/Cellar/tool/1.0/bin/tool"), `#!/bin/sh\ncat ${root}/brew/opt/library/data`);
    plant(join(root, "brew/Cellar/library/2.0/data"), "brewed\n");
    plant(join(root, "project/script"), "#!/bin/sh\necho scripted");
    const secrets = ["project/.env", "brew/var/database", "brew/etc/service.conf", "home/.local/share/keyring"].map(
      (name) => plant(join(root, name)),
    );
    for (const folder of ["brew/bin", "brew/opt", "home/.local/bin", "alternatives"])
      mkdirSync(join(root, folder), { recursive: true });
    symlinkSync("../Cellar/tool/1.0/bin/tool", join(root, "brew/bin/tool"));
    symlinkSync("../Cellar/library/2.0", join(root, "brew/opt/library"));
    symlinkSync(join(root, "project/script"), join(root, "alternatives/script"));
    symlinkSync(join(root, "alternatives/script"), join(root, "home/.local/bin/script"));
    symlinkSync("brew", join(root, "current"));
    const env = { PATH: `${root}/current/bin:${root}/home/.local/bin:${root}/home:/usr/bin:/bin` };
    const { read } = findToolchains(env, join(root, "home"), []);
    expect((await inside(`tool; script; cat ${secrets.join(" ")}`, { env, files: { read } })).output).toBe(
      "brewed\nscripted",
    );
  });
});

if (!isMac) {
  describeWith(sandbox, "on Linux", () => {
    test("S-31 a sandbox whose starter died during its set-up ends, and runs nothing", async () => {
      const cwd = temporaryDirectory();
      const { child, exited, end } = await runSandboxed(
        { command: "touch", args: ["ran"], env: { PATH }, cwd },
        { files: { read: toolchains, write: [cwd], hide: [] }, network: networkRules(["localhost:8080"], {}) },
        { stdio: ["ignore", "ignore", "ignore"] },
      );
      onTestFinished(() => end(0));
      // All that the inside sees of that death.
      child.disconnect();
      expect([(await exited).code, readdirSync(cwd)]).toEqual([1, []]);
    });

    test("S-31 of /etc only what programs need is there, even for root", async () => {
      const { output } = await inside(
        "for name in passwd shadow gshadow sudoers ssh ssl/private environment; do test -e /etc/$name && echo $name; done",
      );
      expect(output).toBe("passwd");
    });

    test("S-31 a bubblewrap in a folder that the command can write is not used", async () => {
      const cwd = temporaryDirectory();
      plant(join(cwd, "bin/bwrap"), "#!/bin/sh\necho planted");
      expect((await inside("echo real", { cwd, env: { PATH: `${cwd}/bin:${PATH}` } })).output).toBe("real");
    });

    test("S-54 curl and the fetch of old and new Node find the proxy, with no warning", async () => {
      const { url, host } = await dummyServer("127.0.0.2");
      const fetching = [process.execPath, "node"].map(
        (node) => `${node} -e 'fetch("${url}").then((r) => r.text()).then(console.log)' 2>&1`,
      );
      const script = [`curl -s ${url}; echo; curl -sp ${url}; echo`, ...fetching].join("\n");
      expect((await inside(script, { hosts: [host] })).output).toBe("dummy\ndummy\ndummy\ndummy");
    });

    test("S-54 old and new Node reach a server of their own at ::1, and names under localhost skip the proxy", async () => {
      const serve = `http.createServer((_, r) => r.end("own")).listen(8123, async () => {
        console.log(await (await fetch("http://[::1]:8123")).text());
        await fetch("http://app.localhost:8123").catch(() => {});
        process.exit();
      })`;
      const script = [process.execPath, "node"].map((node) => `${node} -e '${serve}' 2>&1`).join("\n");
      expect(await inside(script)).toMatchObject({ output: "own\nown", refused: [] });
    });

    test("S-54 it chains to the operator's proxy, whose password stays outside", async () => {
      const upstream = await dummyServer();
      const site = await dummyServer();
      const seen = [];
      upstream.server.on("connect", ({ url, headers }, socket) => {
        seen.push([url, atob(headers["proxy-authorization"].slice(6))]);
        socket.on("error", () => {}).write("HTTP/1.1 200 OK\r\n\r\n");
        socket.pipe(connect(site.port, "127.0.0.1").on("error", () => {})).pipe(socket);
      });
      const operatorEnv = { all_proxy: `http://user:dummy-password@${upstream.host}` };
      const resolver = { lookup: async () => [], ownAddresses: () => [] };
      const accept = createProxy(networkRules(["registry.invalid"], operatorEnv), () => {}, resolver);
      const ours = await dummyServer();
      ours.server.removeAllListeners("connection").on("connection", accept);
      const get = async (...args) =>
        (await run("curl", ["-sf", "--proxy", ours.url, ...args], { env: { PATH } })).stdout;
      expect([
        await get("-p", "http://registry.invalid"),
        await get("http://registry.invalid/plain"),
        await get("http://other.invalid"),
      ]).toEqual(["dummy", "dummy", ""]);
      expect([seen, upstream.asked]).toEqual([
        [["registry.invalid:80", "user:dummy-password"]],
        ["http://registry.invalid/plain"],
      ]);
      expect((await inside("env", { operatorEnv, env: operatorEnv })).output).not.toContain("dummy-password");
    });

    test("S-54 a forwarded port carries 50 MB each way, and passes on a half-closed connection", async () => {
      const { server, host, port } = await dummyServer();
      server.removeAllListeners("connection").on("connection", (socket) => socket.pipe(socket));
      const client = `const s = net.connect(${port}); let n = 0; s.on("data", (d) => (n += d.length)).on("end", () => console.log(n)).end(Buffer.alloc(5e7))`;
      expect((await inside(`node -e '${client}'`, { hosts: [host] })).output).toBe("50000000");
    });

    test.each([
      [
        "shares the network",
        '--unshare-all) set -- "$@" "$word" --share-net;;',
        /could connect to this machine|EADDRINUSE/,
      ],
      [
        "binds more than it is told",
        '--unshare-all) set -- "$@" "$word" --ro-bind "$FOLDER" "$FOLDER";;',
        /could read a file that is not allowed/,
      ],
      ["binds everything writable", '--ro-bind) set -- "$@" --bind;;', /could write outside its workspace/],
    ])("S-55 the start-up test fails if bubblewrap %s", async (_, change, error) => {
      const real = execFileSync("which", ["bwrap"], { encoding: "utf8" }).trim();
      const bin = temporaryDirectory();
      plant(
        join(bin, "bwrap"),
        `#!/bin/sh\nFOLDER=$(dirname "$PWD")\nfor word; do shift; case "$word" in ${change} *) set -- "$@" "$word";; esac; done\nexec ${real} "$@"`,
      );
      await expect(checkSandbox(onlyToolchains, `${bin}:${PATH}`)).rejects.toThrow(error);
    });
  });

  describeWith([sandbox, needProgram(["javac", "-version"], "sudo apt install default-jdk-headless")], "Java", () => {
    test("S-54 finds the proxy", async () => {
      const cwd = temporaryDirectory();
      plant(
        join(cwd, "Get.java"),
        "class Get { public static void main(String[] a) throws Exception { new java.net.URL(a[0]).openStream().transferTo(System.out); } }",
      );
      const { refused } = await inside("java Get.java https://java.invalid", { cwd });
      expect(refused).toEqual(["java.invalid"]);
    });
  });

  const hasCgroupV1 = existsSync("/sys/fs/cgroup/memory/tasks");
  describeWith([sandbox, needs.root, need("cgroup v1", hasCgroupV1, "a machine with cgroup v1")], "limits", () => {
    test("S-56 a greedy build dies, and the shell that started it does not; CPU and processes are bounded too", async () => {
      // Below this process's own cgroups, so that its limits still bind.
      const cgroups = ["memory", "cpu", "pids"].map((controller) => {
        const own = new RegExp(`[:,]${controller}(?:,.*)?:(.*)`).exec(readFileSync("/proc/self/cgroup", "utf8"))[1];
        return join("/sys/fs/cgroup", controller, own, `superagent-test-${process.pid}`);
      });
      const children = (folder) => readdirSync(folder).filter((name) => name.startsWith("superagent-"));
      for (const folder of cgroups) mkdirSync(folder);
      onTestFinished(() => {
        for (const folder of cgroups) for (const name of [...children(folder), "."]) rmdirSync(join(folder, name));
      });
      const limits = findLimits({ cgroups, memoryBytes: 200e6, cpus: 0.9, processes: 64 }, {});
      expect(limits.enforced).toEqual(["memory", "CPU", "processes"]);
      const script = `
        node -e 'Buffer.alloc(4e8, 1)'; echo "build $?"
        cat ${cgroups[1]}/superagent-*/cpu.cfs_quota_us
        (for i in $(seq 100); do sleep 60 >/dev/null & done); echo "forks $?"`;
      expect((await inside(script, { limits })).output).toMatch(/^build 137\n90000\nforks [^0]/);
      expect(cgroups.flatMap(children)).toEqual([]);
      expect((await inside(script, { limits: findLimits({}, { PATH: "" }) })).output).toBe("build 0\nforks 0");
    });
  });
}
