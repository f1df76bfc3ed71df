/** Intake.tla against the real router, store and source. */
import { World } from "../../test/simulation/world.ts";

const APART_SECONDS = 600;

async function start({ wasThere }) {
  const world = new World({ tickMs: 1e12 });
  const { repo, github } = world;
  world.judge = async () => ({ kind: "ignore", reason: "" });
  if (wasThere) repo.openIssue("maintainer", "Old");
  await world.start();
  let isDown = false;
  async function poll() {
    await world.pass(APART_SECONDS);
    // A router polls as it starts.
    if (isDown) await world.start();
    else world.router.wake();
    isDown = false;
    await world.pass(0);
  }
  const later = (act) => world.pass(APART_SECONDS).then(act);

  return {
    Move: (_, to) =>
      later(() =>
        ({
          open: () => repo.openIssue("maintainer", "New"),
          closed: () => repo.close("maintainer", 1),
          reopened: () => repo.reopen("maintainer", 1),
        })[to](),
      ),
    Comment: (by) => later(() => repo.comment(by === "bot" ? "helper[bot]" : "maintainer", 1, "Words")),
    Poll: poll,
    async ShortPoll() {
      const missing = repo.comments.shift();
      await poll();
      repo.comments.unshift(missing);
    },
    async HeldPoll() {
      const mend = github.fail({ match: /permission/ });
      await poll();
      mend();
    },
    async Crash() {
      world.beforeIntake = () => world.crash();
      await poll();
      world.beforeIntake = () => {};
      world.crash();
      isDown = true;
    },
    observe() {
      const { decisions } = world;
      const position = world.store.position(`github:${repo.id}`).listings.comments;
      return {
        asked: decisions.filter(({ trigger }) => !trigger.startsWith("comment")).length,
        position: repo.comments.filter(({ createdAt }) => createdAt <= position).length,
        outcomes: repo.comments.flatMap(({ id }, index) =>
          decisions
            .filter(({ trigger }) => trigger === `comment:${id}`)
            .map(({ kind }) => `${index + 1} ${kind === "filtered" ? kind : "heard"}`),
        ),
      };
    },
    close: () => world.close(),
  };
}

const view = ({ asked, position, outcomes }) => ({
  asked,
  position,
  outcomes: [...outcomes.values()].map(({ id, as }) => `${id} ${as}`).sort(),
});

export const intake = { start, view };
