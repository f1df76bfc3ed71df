/** Behind a company's proxy, with a GitHub whose certificate comes from the company's own authority. */
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { createServer } from "node:tls";
import { createRemoteHost, startRelay } from "@superagent/remote-workers";
import { Server } from "proxy-chain";
import { expect, test } from "vitest";
import { whenDone } from "../../../test/support/cleanup.ts";
import { describeWith, needProgram } from "../../../test/support/needs.ts";
import { cli, commit, ready, run, setStage } from "../../../test/support/stage.ts";
import { temporaryDirectory } from "../../../test/support/tools.ts";
import { relaySocket } from "../src/router/remote.ts";

function makeCertificates() {
  const cwd = temporaryDirectory();
  const request = (words) =>
    execFileSync(
      "openssl",
      `req -x509 -days 1 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 ${words}`.split(" "),
      {
        cwd,
        stdio: "ignore",
      },
    );
  request("-subj /CN=Company -keyout ca.key -out ca.pem");
  request("-subj /CN=localhost -keyout key -out cert -CA ca.pem -CAkey ca.key -addext subjectAltName=DNS:localhost");
  return { ca: join(cwd, "ca.pem"), key: readFileSync(join(cwd, "key")), cert: readFileSync(join(cwd, "cert")) };
}

/** TLS in front of a port that is named later. It counts the connections that it gets. */
async function startFront(certificates) {
  const front = { connections: 0, port: 0, target: 0 };
  const server = createServer(certificates, (socket) => {
    const inner = connect(front.target, "127.0.0.1").on("error", () => socket.destroy());
    socket
      .on("error", () => inner.destroy())
      .pipe(inner)
      .pipe(socket);
  }).on("connection", () => front.connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  whenDone(() => void server.close());
  return Object.assign(front, { port: server.address().port });
}

/** A CONNECT proxy that asks for a password, and leads only to the front. */
async function startProxy(front) {
  const tunnels = [];
  const server = new Server({
    host: "127.0.0.1",
    port: 0,
    prepareRequestFunction({ username, password, hostname, port, request }) {
      if (username !== "me" || password !== "p@ss" || `${hostname}:${port}` !== `localhost:${front.port}`)
        return { requestAuthentication: true };
      tunnels.push(request.headers["user-agent"] ?? "");
      return {};
    },
  });
  await server.listen();
  whenDone(() => server.close(true));
  return { tunnels, url: `http://me:p%40ss@127.0.0.1:${server.port}` };
}

describeWith(needProgram(["openssl", "version"], "sudo apt install openssl"), "a company's network", () => {
  test("all traffic to GitHub, git's too, takes the proxy and trusts the authority, also when the service starts the router", async () => {
    const certificates = makeCertificates();
    const front = await startFront(certificates);
    const proxy = await startProxy(front);
    const stage = await setStage({
      site: `https://localhost:${front.port}`,
      cues: [[/The task/, commit("new.txt", "1"), ready("Done.")]],
    });
    front.target = Number(new URL(stage.github.localUrl).port);
    const inShell = (variables, ...args) =>
      run(process.execPath, [cli, ...args], { env: { ...stage.env, ...variables } });
    const config = join(stage.state, "config.env");

    expect((await inShell({ HTTPS_PROXY: proxy.url }, "doctor")).stdout).toMatch(
      /✗ GitHub: .*certificate.*NODE_EXTRA_CA_CERTS/s,
    );
    expect((await inShell({ HTTPS_PROXY: "socks5://127.0.0.1:1" }, "doctor")).stdout).toContain("http://HOST:PORT");
    copyFileSync(certificates.ca, join(stage.home, "company.pem"));
    appendFileSync(config, "NODE_EXTRA_CA_CERTS=~/company.pem\n");

    mkdirSync(join(stage.directory, "bin"));
    writeFileSync(join(stage.directory, "bin/systemctl"), "#!/bin/sh\n", { mode: 0o755 });
    const shell = { HTTPS_PROXY: proxy.url, PATH: `${stage.directory}/bin:${stage.env.PATH}` };
    expect((await inShell(shell, "service", "install")).stdout).toContain("HTTPS_PROXY from this shell");
    expect(readFileSync(join(stage.home, ".config/systemd/user/superagent.service"), "utf8")).not.toContain("p%40ss");

    // As in the job, the environment now names neither.
    expect(await stage.cli("doctor")).toMatchObject({ code: 0 });
    await stage.start();
    stage.repo.openIssue("maintainer", "The task", `![](${stage.github.attach(Buffer.from("image"))})`);
    await stage.notice(1, /Ready for review/);
    await stage.cli("stop");
    await expect.poll(() => front.connections - proxy.tunnels.length).toBe(0);
    expect(new Set(proxy.tunnels.map((agent) => agent.startsWith("git/")))).toEqual(new Set([true, false]));

    const tunnels = proxy.tunnels.length;
    expect(await inShell({ NO_PROXY: "localhost" }, "doctor")).toMatchObject({ code: 0 });
    expect(proxy.tunnels).toHaveLength(tunnels);
  });

  test("so does the router's connection to someone else's relay", async () => {
    const certificates = makeCertificates();
    const front = await startFront(certificates);
    const proxy = await startProxy(front);
    const relay = await startRelay({ host: "127.0.0.1", port: 0, owner: "", admits: () => true });
    whenDone(() => relay.close());
    front.target = relay.port;
    const relayUrl = `wss://localhost:${front.port}`;
    const events = [];
    const note = (event) => events.push(event);
    const host = await createRemoteHost({
      ...{
        provider: { id: "none", env: {} },
        providerConfig: {},
        agent: {},
        directory: temporaryDirectory(),
        relayUrl,
      },
      relaySocket: relaySocket(relayUrl, { HTTPS_PROXY: proxy.url, NODE_EXTRA_CA_CERTS: certificates.ca }),
      logger: { info: note, warn: note, error: note },
    });
    whenDone(() => host.close());
    await expect.poll(() => events).toContain("relay.connected");
    expect([proxy.tunnels.length, front.connections]).toEqual([1, 1]);
  });
});
