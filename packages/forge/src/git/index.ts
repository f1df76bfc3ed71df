/** `@superagent/forge/git`: fetching alone, for a worker on another machine, which needs nothing else of this package. */
export { createBare, fetchBranchesAndTags, fetchCommit, fetchLfs, isBadLogin, type Origin } from "./fetch.ts";
export { fetchPull } from "./pulls.ts";
export { gitEnvironment } from "./run.ts";
