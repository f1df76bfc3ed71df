import { BaseSequencer } from "vitest/node";

/** Files that take longest, the longest first. Vitest knows times only from earlier runs, and CI has had none. */
const LONG = [
  "test/e2e/install",
  "test/cluster/",
  "test/simulation/",
  "test/gitea/",
  "formal/replay/",
  "test/e2e/",
  "packages/remote-workers/",
  "apps/",
  "packages/panel/",
  "packages/herdr-workers/",
];

function rank({ moduleId }) {
  const index = LONG.findIndex((path) => moduleId.includes(`/${path}`));
  return index < 0 ? LONG.length : index;
}

/** Starts long files first, so that no core is idle while the last one ends. */
export class LongFirst extends BaseSequencer {
  async sort(files) {
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}
