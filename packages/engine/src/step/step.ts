import type { Changes, Fact, FactOf } from "../model/facts.ts";
import type { StateReader } from "../model/state.ts";
import { onBlockersRead } from "./blockers.ts";
import { onChecked } from "./checks.ts";
import { onRetryAsked, onStopAsked } from "./commands.ts";
import { onFiltered } from "./decisions.ts";
import { Draft, type StepContext } from "./draft.ts";
import { onVerifyAdded } from "./gates/tasks.ts";
import { onJudged } from "./judging.ts";
import { onLoginAccepted } from "./login.ts";
import { onNoticeSeen } from "./notices-seen.ts";
import { onPosted } from "./outbox.ts";
import { onProfileRead, onSettingsChecked } from "./profiles.ts";
import { onPublished } from "./publishing.ts";
import { onClosed, onPullReopened } from "./pulls.ts";
import { onReviewersCalled } from "./ready.ts";
import { onCloseRequested, onDeferred, onParkRequested, onPauseSet, onRouterStarted } from "./router.ts";
import { schedule } from "./scheduling.ts";
import { onStatusShown, planStatusEdits } from "./status-comment.ts";
import { onStepOpened, onStepRefused, trackPlans } from "./steps.ts";
import { onPublishStuck, onUnwatched } from "./stuck.ts";
import { onTimer } from "./timers.ts";
import { onToolAnswered } from "./tools.ts";
import { onHeard } from "./triggers.ts";
import { onUpstreamSeen, onWorkSaved } from "./upstream.ts";
import {
  onBaseMissing,
  onCheckoutFailed,
  onWorkerDelayed,
  onWorkerEvent,
  onWorkerGone,
  onWorkerMalformed,
  onWorkerStarted,
} from "./workers.ts";

const RULES: { [Type in Fact["type"]]: (draft: Draft, fact: FactOf<Type>) => void } = {
  heard: onHeard,
  filtered: onFiltered,
  noticeSeen: onNoticeSeen,
  closed: onClosed,
  pullReopened: onPullReopened,
  checked: onChecked,
  stepOpened: onStepOpened,
  deferred: onDeferred,
  replayed: (draft, { fact }) => apply(draft, fact.type, fact),

  judged: onJudged,
  published: onPublished,
  stepRefused: onStepRefused,
  blockersRead: onBlockersRead,
  upstreamSeen: onUpstreamSeen,
  profileRead: onProfileRead,
  verifyAdded: onVerifyAdded,
  settingsChecked: onSettingsChecked,
  workSaved: onWorkSaved,
  publishStuck: onPublishStuck,
  unwatched: onUnwatched,
  posted: onPosted,
  reviewersCalled: onReviewersCalled,
  statusShown: onStatusShown,
  timer: onTimer,
  loginAccepted: onLoginAccepted,

  workerStarted: onWorkerStarted,
  workerDelayed: onWorkerDelayed,
  toolAnswered: onToolAnswered,
  workerSaid: onWorkerEvent,
  workerMalformed: onWorkerMalformed,
  workerGone: onWorkerGone,
  checkoutFailed: onCheckoutFailed,
  baseMissing: onBaseMissing,

  stopAsked: onStopAsked,
  retryAsked: onRetryAsked,
  parkRequested: onParkRequested,
  closeRequested: onCloseRequested,
  pauseSet: onPauseSet,
  routerStarted: onRouterStarted,
};

function apply<Type extends Fact["type"]>(draft: Draft, type: Type, fact: FactOf<Type>): void {
  RULES[type](draft, fact);
}

/** Every decision of the router: what one fact changes, and what must be done about it. It does no I/O. */
export function step(reader: StateReader, fact: Fact, context: StepContext): Changes {
  const draft = new Draft(reader, context);
  apply(draft, fact.type, fact);
  trackPlans(draft);
  schedule(draft);
  planStatusEdits(draft);
  return draft.finish();
}
