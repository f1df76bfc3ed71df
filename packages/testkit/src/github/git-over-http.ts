/** git's smart HTTP protocol through its own `http-backend`, and the LFS batch API. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createReadStream, createWriteStream, existsSync, mkdirSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import type { BareRepository } from "./bare-repository.ts";
import { allows } from "./credentials.ts";
import type { GitHub } from "./github.ts";

export async function serveGit(
  github: GitHub<BareRepository>,
  url: URL,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const [, name = "", rest = ""] = /^\/(.+?)\.git(\/.*)$/.exec(url.pathname) ?? [];
  const repo = github.repository(name);
  const grant = github.credentials.grantFor(request.headers.authorization);
  const writes = url.href.includes("git-receive-pack") || request.method === "PUT";
  const fault = github.takeFault(`${request.method} ${url.pathname}`);
  if (fault && fault.how !== "after") response.writeHead(fault.status ?? 500).end();
  else if (!grant && (writes || !repo?.isPublic))
    response.writeHead(401, { "www-authenticate": 'Basic realm="GitHub"' }).end();
  else if (!repo || (grant?.readOnly && !repo.name.endsWith(`/${grant.readOnly}`))) response.writeHead(404).end();
  else if (grant && (writes || !repo.isPublic) && !allows(grant, "contents", writes)) response.writeHead(403).end();
  else if (writes && !repo.writers.has(grant?.login ?? "")) response.writeHead(403).end();
  else if (rest.startsWith("/info/lfs/")) await serveLfs(repo.git, url, request, response);
  else {
    await runBackend(repo.git, rest, url, request, response);
    if (writes) repo.git.forgetTips();
    if (fault) response.destroy();
    else response.end();
  }
}

async function runBackend(
  git: BareRepository,
  path: string,
  url: URL,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const env = {
    ...git.env,
    GIT_PROJECT_ROOT: git.directory,
    GIT_HTTP_EXPORT_ALL: "1",
    GIT_PROTOCOL: request.headers["git-protocol"]?.toString(),
    PATH_INFO: path,
    QUERY_STRING: url.search.slice(1),
    REQUEST_METHOD: request.method,
    CONTENT_TYPE: request.headers["content-type"],
    HTTP_CONTENT_ENCODING: request.headers["content-encoding"],
    REMOTE_USER: "pusher",
  };
  const backend = spawn("git", ["http-backend"], { env, stdio: ["pipe", "pipe", "ignore"] });
  const closed = once(backend, "close");
  request.on("error", () => backend.stdin.end()).pipe(backend.stdin.on("error", () => {}));
  let head: Buffer | null = Buffer.alloc(0);
  for await (const chunk of backend.stdout) {
    if (head === null) {
      response.write(chunk);
      continue;
    }
    head = Buffer.concat([head, chunk]);
    const end = head.indexOf("\r\n\r\n");
    if (end < 0) continue;
    const headers = Object.fromEntries(
      head
        .toString("utf8", 0, end)
        .split("\r\n")
        .map((line) => line.split(": ")),
    );
    response.writeHead(Number.parseInt(headers.Status ?? "200", 10), headers).write(head.subarray(end + 4));
    head = null;
  }
  await closed;
}

async function serveLfs(
  git: BareRepository,
  url: URL,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const store = join(git.directory, "lfs-store");
  mkdirSync(store, { recursive: true });
  const file = join(store, url.pathname.slice(-64).replace(/\W/g, ""));
  if (url.pathname.endsWith("/objects/batch")) {
    const { operation, objects } = (await json(request)) as { operation: string; objects: { oid: string }[] };
    const header = request.headers.authorization ? { Authorization: request.headers.authorization } : {};
    const actions = (oid: string) => ({ [operation]: { href: new URL(oid, url).href, header } });
    response.writeHead(200, { "content-type": "application/vnd.git-lfs+json" });
    response.end(JSON.stringify({ objects: objects.map((object) => ({ ...object, actions: actions(object.oid) })) }));
  } else if (request.method === "PUT") {
    await pipeline(request, createWriteStream(file));
    response.end();
  } else if (existsSync(file)) await pipeline(createReadStream(file), response);
  else response.writeHead(404).end();
}
