/** Real Gitea on loopback, offline, behind a proxy that can cut its replies. */
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, constants, copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { until } from "./cleanup.ts";
import { tools } from "./tools.ts";

const PASSWORD = "dummy-password";
const NOBODY = 65534;
const ROUTER_SCOPES = ["write:repository", "write:issue", "read:user", "read:organization"];

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

function settings(directory, url, port) {
  return `WORK_PATH = ${directory}
[server]
HTTP_ADDR = 127.0.0.1
DOMAIN = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = ${url}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 20000
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[picture]
DISABLE_GRAVATAR = true
[cron.update_checker]
ENABLED = false
[indexer]
ISSUE_INDEXER_TYPE = db
[webhook]
ALLOWED_HOST_LIST = loopback
[log]
LEVEL = error
`;
}

/** `maintainer` owns the organization `acme`. `robot` is for the router. The site is served under `prefix`. */
export async function startGitea({ prefix = "", ini = "" } = {}) {
  const directory = mkdtempSync(join(tmpdir(), "superagent-gitea-"));
  const placeholder = createServer();
  const port = await listen(placeholder);
  const proxy = createServer({ keepAliveTimeout: 120_000 }, (incoming, outgoing) => {
    const { method, headers } = incoming;
    if (!incoming.url.startsWith(`${prefix}/`)) return outgoing.writeHead(404).end("Not found");
    const path = incoming.url.slice(prefix.length);
    const isCut = gitea.cuts(`${method} ${path}`);
    gitea.authorizations.add(headers.authorization);
    const upstream = request({ host: "127.0.0.1", port, method, path, headers, agent: false }, (reply) => {
      if (isCut) reply.resume().on("end", () => outgoing.destroy());
      else reply.on("error", () => outgoing.destroy()).pipe(outgoing.writeHead(reply.statusCode, reply.headers));
    });
    incoming
      .pipe(upstream)
      .on("error", () => (outgoing.headersSent ? outgoing.destroy() : outgoing.writeHead(502).end()));
  });
  const url = `http://127.0.0.1:${await listen(proxy)}${prefix}`;
  placeholder.close();

  // Gitea refuses root, and another user may not be able to reach this clone.
  const isRoot = process.getuid() === 0;
  const [program, config] = [join(directory, "gitea"), join(directory, "app.ini")];
  copyFileSync(join(tools, "gitea/bin/gitea"), program, constants.COPYFILE_FICLONE);
  writeFileSync(config, settings(directory, url, port) + ini);
  if (isRoot) for (const path of [directory, config]) chownSync(path, NOBODY, NOBODY);
  const options = {
    cwd: directory,
    env: { PATH: "/usr/local/bin:/usr/bin:/bin", HOME: directory, USER: isRoot ? "nobody" : userInfo().username },
    ...(isRoot && { uid: NOBODY, gid: NOBODY }),
  };
  const command = (...args) => execFileSync(program, ["-c", config, ...args], { ...options, stdio: "pipe" });
  const tokens = {};
  let server;
  let repositories = 0;

  async function send(authorization, method, path, body) {
    const isForm = body instanceof FormData;
    const response = await fetch(`http://127.0.0.1:${port}/api/v1${path}`, {
      method,
      headers: { authorization, connection: "close", ...(!isForm && { "content-type": "application/json" }) },
      body: isForm ? body : JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
    return text.startsWith("{") || text.startsWith("[") ? JSON.parse(text) : text;
  }
  const basic = (login) => `Basic ${btoa(`${login}:${PASSWORD}`)}`;

  const gitea = {
    url,
    /** Says of `METHOD /path` whether Gitea's reply is to be lost. */
    cuts: (_request) => false,
    /** All that came through the proxy. */
    authorizations: new Set(),
    api: (login, method, path, body) => send(`token ${tokens[login]}`, method, path, body),
    async token(login, scopes = ROUTER_SCOPES) {
      return (await send(basic(login), "POST", `/users/${login}/tokens`, { name: crypto.randomUUID(), scopes })).sha1;
    },
    /** Submits a form of the web interface, for what the API cannot do. */
    async submit(login, path, fields) {
      const cookies = new Map();
      async function visit(to, form) {
        const cookie = [...cookies].map((pair) => pair.join("=")).join("; ");
        const body = form && new URLSearchParams({ _csrf: cookies.get("_csrf"), ...form });
        const response = await fetch(url + to, {
          method: form ? "POST" : "GET",
          headers: { cookie },
          body,
          redirect: "manual",
        });
        for (const line of response.headers.getSetCookie()) cookies.set(...line.split(";")[0].split("="));
        const text = await response.text();
        if (response.status >= 400) throw new Error(`${to}: ${response.status} ${text.slice(0, 200)}`);
      }
      await visit("/user/login");
      await visit("/user/login", { user_name: login, password: PASSWORD });
      await visit("/user/settings");
      await visit(path, fields);
    },
    /** A private repository of `acme` with one commit. `robot` can write to it, and `reader` can read it. */
    async createRepository({ name = `widgets${++repositories}`, ...more } = {}) {
      await gitea.api("maintainer", "POST", "/orgs/acme/repos", { name, auto_init: true, private: true, ...more });
      const repo = repository(gitea, `acme/${name}`);
      await repo.api("maintainer", "PUT", "/collaborators/robot", { permission: "write" });
      await repo.api("maintainer", "PUT", "/collaborators/reader", { permission: "read" });
      return repo;
    },
    /** Takes a waiting job of Actions as a runner would, runs nothing, and reports `result` with this log. */
    async finishJob(repo, result, log) {
      async function call(method, body, headers) {
        const to = `${url}/api/actions/runner.v1.RunnerService/${method}`;
        const init = { method: "POST", headers: { "content-type": "application/json", ...headers } };
        return (await fetch(to, { ...init, body: JSON.stringify(body) })).json();
      }
      const { token } = await repo.api("maintainer", "POST", "/actions/runners/registration-token");
      const { runner } = await call("Register", { name: "runner", token, labels: ["any"] });
      const headers = { "x-runner-uuid": runner.uuid, "x-runner-token": runner.token };
      const { id } = await until("a job", async () => (await call("FetchTask", {}, headers)).task, { interval: 200 });
      const time = new Date().toISOString();
      await call("UpdateLog", { taskId: id, rows: [{ time, content: log }], noMore: true }, headers);
      await call("UpdateTask", { state: { id, result: `RESULT_${result}`, stoppedAt: time } }, headers);
    },
    /** Saves pages of a repository as a visitor sees them, for the docs. It makes the repository public. */
    async photograph(repo, pages, folder) {
      await repo.api("maintainer", "PATCH", "", { private: false });
      for (const page of pages) {
        const flags = [
          "--headless",
          "--no-sandbox",
          "--hide-scrollbars",
          "--disable-background-networking",
          "--window-size=1100,1400",
        ];
        const screenshot = `--screenshot=${join(folder, `${page.replaceAll("/", "-")}.png`)}`;
        await promisify(execFile)("chromium", [...flags, screenshot, `${repo.url}/${page}`]);
      }
    },
    git: (repo, ...args) =>
      execFileSync("git", ["-C", join(directory, "data/gitea-repositories", `${repo.name}.git`), ...args], {
        ...options,
        encoding: "utf8",
      }).trim(),
    async start() {
      server = spawn(program, ["-c", config, "web"], { ...options, stdio: "ignore" });
      await until("Gitea to start", () => send("", "GET", "/version").catch(() => false));
    },
    async kill() {
      if (server.exitCode === null && server.kill("SIGKILL")) await once(server, "exit");
    },
    async close() {
      await gitea.kill();
      proxy.close().closeAllConnections();
      rmSync(directory, { recursive: true, force: true, maxRetries: 5 });
    },
  };

  command("migrate");
  const account = ["--username=operator", `--password=${PASSWORD}`, "--email=operator@example.invalid"];
  command("admin", "user", "create", ...account, "--admin", "--must-change-password=false");
  await gitea.start();
  for (const username of ["maintainer", "robot", "writer", "reader", "stranger"]) {
    const user = { username, password: PASSWORD, email: `${username}@example.invalid`, must_change_password: false };
    await send(basic("operator"), "POST", "/admin/users", user);
    tokens[username] = await gitea.token(username, ["all"]);
  }
  await gitea.api("maintainer", "POST", "/orgs", { username: "acme" });
  return gitea;
}

function repository(gitea, name) {
  const api = (login, method, path, body) => gitea.api(login, method, `/repos/${name}${path}`, body);
  const get = (path) => api("maintainer", "GET", path);
  return {
    name,
    url: `${gitea.url}/${name}`,
    api,
    get,
    openIssue: (login, title, body = "") => api(login, "POST", "/issues", { title, body }),
    comment: (login, number, body) => api(login, "POST", `/issues/${number}/comments`, { body }),
    review: (login, number, review) => api(login, "POST", `/pulls/${number}/reviews`, { event: "COMMENT", ...review }),
    /** Commits a new file. `where` is `{ branch }` or `{ new_branch }`. */
    write: (path, text, where = {}) =>
      api("maintainer", "POST", `/contents/${path}`, { content: btoa(text), ...where }),
    /** Gitea refuses until it has checked the last push for conflicts. */
    merge: (number) =>
      until(
        "the merge",
        () =>
          api("maintainer", "POST", `/pulls/${number}/merge`, { Do: "merge", delete_branch_after_merge: true }).then(
            () => true,
            () => false,
          ),
        { interval: 300 },
      ),
    /** The router's comments on a thread, and its inline ones, without their mentions and markers. */
    async notices(number) {
      const comments = await get(`/issues/${number}/comments`);
      if ((await get(`/issues/${number}`)).pull_request)
        for (const { id } of await get(`/pulls/${number}/reviews`))
          comments.push(...(await get(`/pulls/${number}/reviews/${id}/comments`)));
      return comments.flatMap(({ body }) =>
        body.includes("<!-- superagent:") ? body.replace(/(\n\n@\S+)?\n\n<!-- .*$/, "") : [],
      );
    },
  };
}
