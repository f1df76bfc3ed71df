import type { Gate } from "./gate.ts";

/** Work that began on the wrong branch would bring that branch's commits into the pull request (S-86). */
export const otherBranchesGate: Gate = {
  counter: "otherBranches",
  rounds: 2,
  check({ work, report }, { upstream }) {
    const cameAlong = work?.cameAlong;
    if (!cameAlong || cameAlong.branches.includes(report.mergedBranch?.replace(/^origin\//, "") ?? ""))
      return { kind: "pass" };
    const base = upstream.base?.name ?? "its base";
    const count = cameAlong.commits === 1 ? "a commit" : `${cameAlong.commits} commits`;
    const what = `${count} from \`${cameAlong.branches.slice(0, 3).join("`, `")}\` that \`${base}\` lacks`;
    return {
      kind: "back",
      message: `Your report was not posted, because your branch holds ${what}, which would all be merged too. Rebuild it on origin/${base} with only your own commits (git rebase --onto, or cherry-pick), or call set_base if the work belongs elsewhere. Only if you were asked to bring that branch in, name it as mergedBranch. Then call ticket_report again.`,
      detail: "The agent's branch keeps holding another branch's commits.",
      notice: `The agent says that it is done, but nothing was published: its branch holds ${what}.`,
    };
  },
};
