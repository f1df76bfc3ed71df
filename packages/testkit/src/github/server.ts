import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { serve } from "../loopback.ts";
import { BareRepository } from "./bare-repository.ts";
import { serveGit } from "./git-over-http.ts";
import { GitHub } from "./github.ts";
import type { Repository, RepositoryOptions } from "./repository.ts";

export interface GitHubServer extends GitHub<BareRepository> {
  /** Where it listens. It is `url` too, unless `site` was given. */
  localUrl: string;
  /** With no files it is empty. */
  createRepository(
    name: string,
    options: RepositoryOptions & { files?: Record<string, string> },
  ): Repository<BareRepository>;
  close(): Promise<void>;
}

export interface GitHubServerOptions {
  /** Where the bare repositories are kept. */
  directory: string;
  /** The `PATH` on which git is found. */
  path: string | undefined;
  /** The address to listen on; loopback by default. */
  host?: string;
  /** The address in its replies, when it is reached through something else, such as a TLS front. */
  site?: string;
  now?: () => number;
  /** How long each request waits before it is served, git's too. */
  delayMs?: number;
}

/** Serves the stand-in over HTTP, laid out as GitHub Enterprise Server is, with real git repositories. */
export async function startGitHub({
  directory,
  path,
  host = "127.0.0.1",
  site,
  now,
  delayMs = 0,
}: GitHubServerOptions): Promise<GitHubServer> {
  const { url: localUrl, close } = await serve(host, async (request, response) => {
    if (delayMs > 0) await setTimeout(delayMs);
    const url = new URL(request.url ?? "", github.url);
    if (/^(\/[^/]+){2}\.git\//.test(url.pathname)) return serveGit(github, url, request, response);
    const { method = "GET", headers } = request;
    const reply = github.handle({ method, url, headers, body: await text(request) });
    response.writeHead(reply.status, { ...reply.headers, "content-length": Buffer.byteLength(reply.body) });
    if (reply.cut) response.write(reply.body.slice(0, reply.body.length >> 1), () => response.destroy());
    else response.end(reply.body);
  });
  const github: GitHub<BareRepository> = new GitHub(site ?? localUrl, now);
  const env = { PATH: path, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
  return Object.assign(github, {
    close,
    localUrl,
    createRepository(name: string, options: RepositoryOptions & { files?: Record<string, string> }) {
      const branch = options.defaultBranch ?? "main";
      const git = new BareRepository(join(directory, `${github.repos.length}.git`), branch, env);
      if (options.files) git.commit(branch, options.files);
      const repo = github.addRepository(name, options, git);
      git.onPush = (moved) => repo.pushed(moved);
      return repo;
    },
  });
}
