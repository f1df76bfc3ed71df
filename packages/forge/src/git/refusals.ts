/** Why a push is refused. The agent reads it first, and so each says how to mend it. */

export const refusals = {
  badHead: "The work's last commit has no valid id.",
  noBundle: "The bundle of commits is missing. Report again.",
  tooLarge: "The commits are larger than 100 MB. Leave large files out of them.",
  secret: "A commit holds a secret: a token or a key. Rewrite the unpublished commits so that none of them does.",

  unreadable: (output: string): string => `The commits cannot be read: ${output}`,

  defaultBranch: (branch: string): string => `${branch} is the default branch, to which nothing is pushed.`,

  emptyRepository: (name: string): string =>
    `${name} is empty, and a pull request needs a base. A person must push a first commit.`,

  removed: (commit: string): string =>
    `This work builds on ${commit.slice(0, 12)}, which someone has removed, and a removed commit is never pushed again. It is taken out of the workspace before the next run. Check the work without it.`,

  behind: (branch: string): string =>
    `The branch ${branch} has commits that this work lacks, and they are never overwritten. Merge origin/${branch} into it. If you amended one of them, first undo that with \`git reset --soft THAT_COMMIT\`, and commit your change anew.`,

  rewritten: (branch: string, pushed: string): string =>
    `This work rewrites commits on ${branch} that can no longer be replaced, because a person has reviewed them, added to them or owns the branch. Do not merge the two versions. After an amend, run \`git reset --soft ${pushed}\` and commit your change anew. After a rebase, run \`git reset --hard ${pushed}\`, merge the base, and cherry-pick your new commits.`,

  emptied: (branch: string): string =>
    `This work drops every commit of ${branch}, which would close its pull request. Run \`git reset --hard origin/${branch}\` and revert what is not wanted, or report cancelled.`,

  workflows: (files: string[]): string =>
    `The commits change ${files.join(", ")}. Workflows run with the repository's secrets, so that needs the operator's ALLOW_WORKFLOWS. Otherwise no commit may touch them.`,

  closesParent: (number: number): string =>
    `A commit's message would close #${number} at the merge, and so stop the plan's other steps. Rewrite the unpublished commits to say "Part of #${number}".`,

  byForge: (forge: string, output: string): string => `${forge} refused the push:\n${output}`,
};
