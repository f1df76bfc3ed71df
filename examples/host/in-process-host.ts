// A worker host whose workers live in this process. They outlive a router that is stopped and made again, but not the process.
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import type { AgentSettings } from "@superagent/agents";
import type { Departure, Launch, WorkerEvent, WorkerHandle, WorkerHost } from "@superagent/engine";
import { Worker } from "@superagent/worker";

interface Entry {
  worker: Worker;
  events: WorkerEvent[];
  /** How many events a router has taken, and how many commands the worker has. */
  taken: number;
  commands: number;
  receive?: (seq: number, event: unknown) => void;
}

/** An event is kept until a router has taken it. */
function flush(entry: Entry): void {
  for (; entry.receive && entry.taken < entry.events.length; entry.taken++) {
    entry.receive(entry.taken + 1, entry.events[entry.taken]);
  }
}

export function inProcessHost({
  directory,
  agent,
}: {
  directory: string;
  agent: AgentSettings;
}): WorkerHost & { entries: Map<string, Entry> } {
  const entries = new Map<string, Entry>();
  const setup = { agent, prepare: null, graceMs: 30_000, parkedMs: 30 * 60_000, lingerMs: 0 };
  const transcriptFile = (ticket: string) => join(directory, `${ticket}.jsonl`);

  function start({ ticket, assignment }: Launch): Entry {
    const worker = new Worker({
      id: assignment,
      directory: join(directory, ticket),
      terminal: null,
      progressMs: 1000,
      emit(event) {
        entry.events.push(event);
        flush(entry);
      },
      transcript: (line) => appendFileSync(transcriptFile(ticket), `${JSON.stringify(line)}\n`),
    });
    const entry: Entry = { worker, events: [], taken: 0, commands: 0 };
    return entry;
  }

  return {
    entries,
    transcriptFile,
    async open(launch, receive, signal) {
      const adopted = entries.has(launch.assignment);
      if (!adopted && !launch.findOnly) entries.set(launch.assignment, start(launch));
      const entry = entries.get(launch.assignment);
      if (entry) flush(Object.assign(entry, { receive }));
      const departure = new Promise<Departure>((resolve, reject) => {
        if (entry) entry.worker.departure.then(resolve);
        else resolve({ kind: "crashed", error: "Its process has ended." });
        signal.addEventListener("abort", () => {
          if (entry) entry.receive = undefined;
          reject(signal.reason);
        });
      });
      const send: WorkerHandle["send"] = async (seq, command) => {
        if (!entry || seq <= entry.commands) return;
        entry.commands = seq;
        entry.worker.take({ command, setup });
      };
      return { adopted, place: "this process", departure, send, dismiss: async (when) => entry?.worker.dismiss(when) };
    },
    async sweep({ ownsWorker }) {
      for (const [assignment, { worker }] of entries) {
        if (!ownsWorker(assignment) && entries.delete(assignment)) worker.dismiss("idle");
      }
    },
  };
}
