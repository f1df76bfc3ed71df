/** GitHub's limits on a busy day. These run on the simulated clock, so each run gives the same figure. */
import {
  charged,
  followPulls,
  startAs,
  strangersComment,
  webhookStorm,
  worstMinute,
} from "../test/simulation/busy-day.ts";

export async function busyQuota() {
  const figures = {};
  for (const credential of ["classic", "fine-grained"]) {
    const world = await startAs(credential);
    const pulls = await followPulls(world, 50);
    const exchanges = world.github.record();
    await strangersComment(
      world,
      pulls.flatMap(({ issue, pull }) => [issue, pull]),
      60,
    );
    figures[credential] = charged(exchanges);
    world.close();
  }
  return { ours: Math.max(...Object.values(figures)), baseline: 5000, note: JSON.stringify(figures) };
}

export async function peakRequests() {
  const { world, exchanges } = await webhookStorm(50, 10);
  world.close();
  return { ours: worstMinute(exchanges), baseline: 900 };
}
