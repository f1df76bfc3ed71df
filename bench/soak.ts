/** Whole tickets for twenty minutes, and then a rest. Memory, open files and disk must level off. */
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { commit, ready, setStage } from "../test/support/stage.ts";
import { residentMemory } from "./measuring.ts";

const MINUTES = Number(process.env.BENCH_SOAK_MINUTES ?? 30);
/** Each makes seven or eight writes, so these use up most of the 480 an hour that the router allows itself. */
const TICKETS = 60;

export async function soak() {
  const write = () => commit("new.txt", crypto.randomUUID());
  const stage = await setStage({
    cues: [
      [/Change it/, write, ready("Changed.")],
      [/The task/, write, ready("Done.")],
    ],
    settings: { TICK_MS: 1000 },
  });
  const { repo } = stage;
  await stage.start();
  const { pid } = stage.health();
  const size = (...paths) =>
    Number.parseInt(
      execFileSync("du", ["-skc", ...paths], { cwd: stage.state, encoding: "utf8", stdio: "pipe" })
        .trim()
        .split("\n")
        .at(-1),
      10,
    );
  async function wholeTicket() {
    // GitHub's own limits are not what is tried here.
    stage.github.quota.remaining = 5000;
    stage.model.requests.length = 0;
    const { number } = repo.openIssue("maintainer", "The task");
    await stage.notice(number, /Ready for review/, 3_600_000);
    repo.review("maintainer", number + 1, { body: "Change it" });
    await stage.notice(number + 1, /Changed/, 3_600_000);
    repo.merge("maintainer", number + 1);
    await stage.notice(number, /is merged/, 3_600_000);
  }
  const began = Date.now();
  console.log("minute  tickets  RSS MiB  open files  workspaces KiB  mirror KiB  history KiB");
  for (let tickets = 1, next = 0; next <= MINUTES; tickets++) {
    if (tickets <= TICKETS) await wholeTicket();
    await new Promise((resolve) => setTimeout(resolve, began + tickets * ((MINUTES * 60_000) / 90) - Date.now()));
    if (Date.now() - began < next * 60_000) continue;
    const figures = [
      next,
      Math.min(tickets, TICKETS),
      residentMemory(pid),
      readdirSync(`/proc/${pid}/fd`).length,
      size("work"),
      size("mirrors"),
      size("router-state.sqlite", "transcripts", "engine.log"),
    ];
    console.log(
      figures.map((figure, index) => String(Math.round(figure)).padStart([6, 9, 9, 12, 16, 12, 13][index])).join(""),
    );
    next += MINUTES / 6;
  }
}
