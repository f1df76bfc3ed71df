import { readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryDirectory } from "../../../test/support/tools.ts";
import { removeOldTranscripts } from "../src/router/transcripts.ts";

const daysAgo = (days) => Date.now() - days * 86_400_000;

test("a transcript is removed only when its ticket is known to have ended long ago, and it has not been written since", async () => {
  const directory = temporaryDirectory();
  const old = { ended: "merged", changedAt: daysAgo(91) };
  const tickets = { old, written: old, recent: { ...old, changedAt: daysAgo(89) }, live: { ...old, ended: null } };
  const kept = ["damaged.jsonl", "live.jsonl", "old.jsonl.bak", "recent.jsonl", "unknown.jsonl", "written.jsonl"];
  for (const name of [...kept, "old.jsonl"]) {
    const time = new Date(daysAgo(name === "written.jsonl" ? 89 : 400));
    writeFileSync(join(directory, name), "{}\n");
    utimesSync(join(directory, name), time, time);
  }
  const store = {
    ticket(id) {
      if (id === "damaged") throw new Error("unreadable");
      return tickets[id];
    },
  };
  const warned = [];
  await removeOldTranscripts(directory, 90, store, { warn: (_, { ticket }) => warned.push(ticket) });
  expect([readdirSync(directory), warned]).toEqual([kept, ["damaged"]]);
});
