// A worker host whose workers live in this process. They outlive a router that is stopped and made again, but not the process.
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { Worker } from "@superagent/worker";

export function inProcessHost({ directory, agent }) {
  const posts = new Map();
  const setup = { agent, prepare: null, graceMs: 30_000, parkedMs: 30 * 60_000, lingerMs: 0 };
  const transcriptFile = (ticket) => join(directory, `${ticket}.jsonl`);

  function start({ ticket, assignment }) {
    const post = { events: [], taken: 0, commands: 0, receive: null };
    // An event is kept until a router has taken it.
    post.flush = () => {
      for (; post.receive && post.taken < post.events.length; post.taken++)
        post.receive(post.taken + 1, post.events[post.taken]);
    };
    post.worker = new Worker({
      id: assignment,
      directory: join(directory, ticket),
      terminal: null,
      progressMs: 1000,
      emit: (event) => post.events.push(event) && post.flush(),
      transcript: (entry) => appendFileSync(transcriptFile(ticket), `${JSON.stringify(entry)}\n`),
    });
    return post;
  }

  return {
    posts,
    transcriptFile,
    async open(launch, receive, signal) {
      const adopted = posts.has(launch.assignment);
      if (!adopted && !launch.findOnly) posts.set(launch.assignment, start(launch));
      const post = posts.get(launch.assignment);
      if (post) Object.assign(post, { receive }).flush();
      const departure = new Promise((resolve, reject) => {
        (post?.worker.departure ?? Promise.resolve({ kind: "crashed", error: "Its process has ended." })).then(resolve);
        signal.addEventListener("abort", () => {
          if (post) post.receive = null;
          reject(signal.reason);
        });
      });
      async function send(seq, command) {
        if (!post || seq <= post.commands) return;
        post.commands = seq;
        post.worker.take({ command, setup });
      }
      return { adopted, place: "this process", departure, send, dismiss: async (when) => post?.worker.dismiss(when) };
    },
    async sweep({ ownsWorker }) {
      for (const [assignment, { worker }] of posts)
        if (!ownsWorker(assignment) && posts.delete(assignment)) worker.dismiss("idle");
    },
  };
}
