/** Outbox.tla against the GitHub source's posting. */
import { RetryLater } from "../../packages/engine/src/index.ts";
import { createGitHubSource } from "../../packages/github-source/src/index.ts";
import { World } from "../../test/simulation/world.ts";

const TICK_MS = 15_000;

function start() {
  const { github, repo, clock, token, store } = new World();
  store.close();
  repo.openIssue("maintainer", "A task");
  github.lagMs = 2 * TICK_MS;
  let [fate, flying, triedAt, done, source] = [null, null, null, false, null];
  let inherited = false;
  async function fetch(url, { method = "GET", headers, body = "" }) {
    const handle = () => github.handle({ method, url: new URL(url), headers, body });
    if (method === "POST" && (!fate || triedAt !== clock.now())) flying = "a request that the model does not send";
    if (method === "POST" && fate === "slow") flying = handle;
    const reply = method === "GET" || fate === "answered" || fate === "replyLost" ? handle() : null;
    if (method === "POST" && fate !== "answered") throw new Error("The connection broke.");
    return new Response(reply.status === 304 ? null : reply.body, reply);
  }
  const restart = () =>
    (source = createGitHubSource({
      repos: [repo.name],
      auth: { token: () => token },
      apiUrl: github.apiUrl,
      directory: "",
      env: {},
      clock,
      fetch,
    }));
  restart();
  const notice = {
    id: "one",
    kind: "ready",
    text: "Done.",
    thread: { repo: String(repo.id), repoName: repo.name, number: 1 },
  };
  const attempt = (wanted) => {
    fate = wanted;
    const posting = source.post(
      notice,
      { triedAt, inherited, begin: () => (triedAt = clock.now()) },
      new AbortController().signal,
    );
    return posting.then(
      () => (done = true),
      (error) => error,
    );
  };

  return {
    Send: attempt,
    Find: () => attempt(null),
    async Wait() {
      if (!((await attempt(null)) instanceof RetryLater)) throw new Error("It did not wait.");
    },
    async Tick() {
      await clock.pass(TICK_MS);
      flying?.();
      flying = null;
    },
    Crash: restart,
    async Restore() {
      await clock.pass(4 * TICK_MS);
      [triedAt, done, inherited] = [null, false, true];
      restart();
    },
    observe: () => ({
      done,
      posted: repo.comments.length,
      flying: flying !== null,
      age: triedAt && (clock.now() - triedAt) / TICK_MS,
    }),
  };
}

const view = ({ done, posted, flying, tried, age }) => ({ done, posted, flying, age: tried ? age : null });

export const outbox = { start, view };
