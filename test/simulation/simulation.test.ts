import { expect, test } from "vitest";
import { play, stepsFor } from "./history.ts";

test("300 seeded histories lose nothing, double nothing, say only what is true and leave nothing stuck", {
  timeout: 400_000,
}, async () => {
  for (let seed = 1; seed <= 300; seed++)
    expect({ seed, faults: (await play(stepsFor(seed))).faults }).toEqual({ seed, faults: [] });
});

test("with real git, no commit that a person removed comes back", async () => {
  let removed = 0;
  for (let seed = 1; seed <= 10; seed++) {
    const { faults, record } = await play(stepsFor(seed, "git"), { realGit: true });
    expect({ seed, faults }).toEqual({ seed, faults: [] });
    removed += record.removed.length;
  }
  expect(removed).toBeGreaterThan(0);
});

/** Each once failed, and is shrunk to the steps that matter. */
const TRACES = {
  "a stop that follows a close outlasts the reopening": [
    ["issue", 578, 584, 3],
    ["work", 552, 492, 0],
    ["work", 757, 457, 0],
    ["crash", 486, 845, 8],
    ["work", 63, 624, 21],
    ["work", 147, 728, 21],
    ["fault", 829, 944, 1],
    ["fault", 513, 801, 1],
    ["review", 533, 908, 8],
    ["comment", 130, 871, 3],
    ["comment", 116, 773, 3],
    ["work", 638, 528, 1],
    ["work", 644, 950, 0],
    ["close", 708, 484, 0],
    ["close", 306, 309, 0],
    ["work", 559, 648, 1],
    ["crash", 796, 732, 1],
    ["stop", 928, 178, 0],
    ["sleep", 473, 769, 3],
    ["reopenPull", 496, 417, 0],
  ],
  "an old close, read after the merge, does not hide when that was": [
    ["issue", 305, 228, 3],
    ["work", 115, 456, 8],
    ["reopenPull", 608, 337, 21],
    ["stop", 223, 465, 0],
    ["review", 761, 649, 21],
    ["merge", 541, 788, 0],
  ],
  "a ready report with a comment outstanding says that the work goes on": [
    ["issue", 560, 211, 1],
    ["close", 596, 366, 3],
    ["fault", 460, 272, 1],
    ["work", 213, 46, 8],
    ["comment", 407, 648, 3],
    ["issue", 849, 540, 1],
    ["comment", 550, 726, 3],
    ["reopen", 955, 504, 3],
    ["work", 611, 698, 8],
  ],
  "a 422 that lost its body is no refusal": [
    ["issue", 197, 711, 21],
    ["work", 668, 696, 0],
    ["fault", 616, 138, 0],
    ["work", 94, 596, 8],
  ],
  "a pull request that is merged while its opening is in doubt is not opened again": [
    ["issue", 973, 891, 8],
    ["fault", 142, 27, 0],
    ["work", 568, 396, 3],
    ["issue", 311, 656, 3],
    ["merge", 778, 699, 0],
  ],
  "a pull request whose opening was in doubt is followed, though the next push is refused": [
    ["issue", 787, 643, 8],
    ["issue", 981, 815, 1],
    ["work", 317, 821, 3],
    ["work", 53, 780, 0],
    ["fault", 190, 497, 8],
    ["trouble", 139, 745, 8],
    ["work", 776, 147, 3],
    ["work", 41, 710, 3],
  ],
  "a notice in doubt is not posted again when the clock is set forward during a restart": [
    ["issue", 537, 568, 3],
    ["crash", 160, 543, 0],
    ["work", 47, 220, 8],
    ["setClock", 557, 541, 0],
  ],
  "a failure on a person's commit joins the round that is under way": [
    ["issue", 866, 763, 3],
    ["work", 331, 74, 21],
    ["job", 615, 898, 21],
    ["forcePush", 170, 0, 8],
    ["redCi", 36, 629, 21],
  ],
  "a failure that is found while a notice waits for its turn keeps it from saying ready": [
    ["issue", 536, 880, 1],
    ["redCi", 89, 331, 8],
    ["issue", 277, 320, 21],
    ["work", 329, 314, 8],
  ],
  "work that a merge overtook is not reported again after a restore": [
    ["issue", 952, 444, 21],
    ["issue", 291, 952, 8],
    ["work", 335, 926, 0],
    ["comment", 690, 189, 0],
    ["work", 404, 48, 0],
    ["merge", 631, 712, 1],
    ["backup", 939, 236, 3],
    ["backup", 26, 341, 0],
  ],
};

test.each(Object.entries(TRACES))("%s", async (_, steps) => {
  expect((await play(steps)).faults).toEqual([]);
});
