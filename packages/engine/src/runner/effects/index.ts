import type { Effect } from "../../model/effects.ts";
import { answerTool } from "./answer-tool.ts";
import { attend } from "./attend.ts";
import { callReviewers } from "./call-reviewers.ts";
import { closeIssue } from "./close-issue.ts";
import { deliver } from "./deliver.ts";
import { dismiss } from "./dismiss.ts";
import { findUnwatched } from "./find-unwatched.ts";
import type { Handler } from "./handler.ts";
import { judge } from "./judge.ts";
import { post } from "./post.ts";
import { probeLogin } from "./probe-login.ts";
import { publish } from "./publish.ts";
import { react } from "./react.ts";
import { readProfile } from "./read-profile.ts";
import { showStatus } from "./show-status.ts";
import { openStep, readBlockers } from "./steps.ts";
import { sweep } from "./sweep.ts";

const HANDLERS: { [Type in Effect["type"]]: Handler<Type> } = {
  answerTool,
  attend,
  callReviewers,
  closeIssue,
  deliver,
  dismiss,
  findUnwatched,
  judge,
  openStep,
  post,
  probeLogin,
  publish,
  readBlockers,
  readProfile,
  react,
  replay: { part: "store", run: async ({ fact }) => ({ type: "replayed", fact }) },
  showStatus,
  sweep,
  wait: { part: "workers", run: async ({ timer }) => ({ type: "timer", ...timer }) },
};

export function handlerOf<Type extends Effect["type"]>(type: Type): Handler<Type> {
  return HANDLERS[type];
}
