export { isSilent, needsPerson } from "./attention.ts";
export { backOff, silentLogger, systemClock } from "./clock.ts";
export type {
  FailedCheck,
  Filtered,
  InlineComment,
  Notice,
  NoticeKind,
  Passage,
  SourceFact,
  Thread,
  ThreadContext,
  Trigger,
} from "./conversation.ts";
export { messageOf, RetryLater, SetupError } from "./errors.ts";
export type { Changes, Effect, EffectRow, Fact, Happening, Judgement, LogFields, Publication } from "./facts.ts";
export type {
  Clock,
  History,
  Intake,
  Judge,
  JudgeAnswer,
  JudgeQuestion,
  Launch,
  Logger,
  Page,
  PostAttempt,
  PublishRequest,
  Reading,
  Source,
  Store,
  SweepRules,
  WorkerHandle,
  WorkerHost,
} from "./ports.ts";
export { redact, redactAll, secretForms } from "./redact.ts";
export type { Health, Router, RouterOptions } from "./router-types.ts";
export { createRouter } from "./runner/router.ts";
export type {
  Assignment,
  Decision,
  Ending,
  Policy,
  RouterState,
  StateReader,
  ThreadState,
  Ticket,
  TicketStatus,
  WaitReason,
} from "./state.ts";
export { defaultPolicy, initialRouterState } from "./state.ts";
export type { StepContext } from "./step/draft.ts";
export { step } from "./step/step.ts";
export { loginQuestion } from "./texts/judge-question.ts";
export { parseVerdict } from "./verdict.ts";
export type {
  Checkout,
  DeliveredMessage,
  Departure,
  Image,
  Message,
  Report,
  RunOutcome,
  TranscriptEntry,
  Usage,
  Work,
  WorkerCommand,
  WorkerEvent,
} from "./work.ts";
export { reportSchema, usageSchema, workerEventSchema } from "./work.ts";
