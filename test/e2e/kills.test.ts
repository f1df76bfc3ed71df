import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { isJudging } from "../../packages/testkit/src/index.ts";
import { randomFrom } from "../simulation/history.ts";
import { whenDone } from "../support/cleanup.ts";
import { ready, setStage } from "../support/stage.ts";

/** `TEST_KILLS=200` is the full size. */
const KILLS = Number(process.env.TEST_KILLS ?? 12);

test(`S-9 S-18 S-35 ${KILLS} kill -9s of the built router at random moments, under load, lose nothing and double nothing`, {
  timeout: 400_000 + KILLS * 10_000,
}, async () => {
  const work = { bash: 'git commit -q --allow-empty -m "$(git branch --show-current)"' };
  const stage = await setStage({
    cues: [
      [/The reply/, work, ready("Done.")],
      [/The task/, { report: { status: "blocked", summary: "Which?" } }],
    ],
  });
  const { repo } = stage;
  const issues = [];
  const random = randomFrom(KILLS);
  function actAsPeople() {
    for (const number of issues) {
      const pull = repo.pulls().find(({ body, closedAt }) => body.endsWith(`Closes #${number}`) && closedAt === null);
      if (stage.notices(number).length === 2 && repo.thread(number).length === 2)
        repo.comment("maintainer", number, "The reply");
      if (pull && (stage.notices(number).length === 3 || random(4) === 0)) repo.merge("maintainer", pull.number);
    }
    return issues.filter((number) => stage.notices(number).length < 4);
  }

  await stage.start();
  for (let kills = 0; kills < KILLS; kills++) {
    if (kills % 4 === 0) issues.push(repo.openIssue("maintainer", `The task ${kills}`).number);
    actAsPeople();
    // Each start reads every live thread afresh, and this many would use up an hour's quota.
    stage.github.quota.remaining = 5000;
    await setTimeout(random(1500));
    await stage.kill();
    await stage.cli("start");
  }
  whenDone(({ task }) => task.result?.state === "fail" && console.log(stage.log().slice(-20_000)));
  // Writes are paced, and each one in doubt waits, so a backlog takes time in proportion.
  await expect.poll(actAsPeople, { timeout: 200_000 + KILLS * 5000, interval: 500 }).toEqual([]);
  const owed = () => stage.read((store) => store.effects()).map(({ effect }) => effect.type);
  await expect.poll(() => owed().filter((type) => type !== "showStatus" && type !== "react")).toEqual([]);

  const story = [/^I have taken/, /^Which/, /^Done/, /is merged/].map((pattern) => expect.stringMatching(pattern));
  expect(issues.map(stage.notices)).toEqual(issues.map(() => story));
  expect([repo.pulls().length, stage.tickets().map(({ ended }) => ended)]).toEqual([
    issues.length,
    issues.map(() => "merged"),
  ]);
  // Five calls a ticket: no run was repeated.
  expect(stage.model.requests.filter((request) => !isJudging(request))).toHaveLength(5 * issues.length);
  // Edits and reactions go last, one in four seconds.
  await expect.poll(owed, { timeout: 60_000 + issues.length * 10_000, interval: 500 }).toEqual([]);
});
