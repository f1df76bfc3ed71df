export { MAX_DIFF_BYTES } from "./bodies.ts";
export { digestOf } from "./digest.ts";
export { ForgeError, hasStatus, nullIfGone, nullIfHidden, RepoNotFound } from "./errors.ts";
export { createMirrors } from "./git/mirrors.ts";
export type { Branches, MirrorOptions, Mirrors, Pushed, Remote } from "./git/types.ts";
export type { Inspect } from "./inspect.ts";
export { type JoinedSource, joinSources, type SourcePart } from "./join.ts";
export { Admission, type Audience, sameLogin } from "./reading/admission.ts";
export type { Attachments } from "./reading/attachments.ts";
export { EventReader, type PendingEvent, resolveAll } from "./reading/events.ts";
export { FollowedThreads } from "./reading/followed-threads.ts";
export { firstLookShape, Poll, type PositionFormat } from "./reading/poll.ts";
export type {
  Check,
  CheckDetails,
  CommentRef,
  Forge,
  LastEdits,
  NewPull,
  NewReview,
  Pace,
  PullText,
  Repo,
} from "./repo.ts";
export { isoTime, REQUEST_TIMEOUT_MS, type Reply, type RestCall, RestClient, type RestOptions } from "./rest/client.ts";
export { diagnoseAccess, type Finding, type Rights } from "./rest/diagnosis.ts";
export { type RestApi, RestRepo, readRepository, WRITE_PERMISSIONS } from "./rest/repo.ts";
export { checkOfStatus, commitStatusShape } from "./rest/statuses.ts";
export * from "./shapes.ts";
export type { ForgeDriver, ForgeSource, ForgeSourceOptions, Identity, Poller } from "./source.ts";
export { createForgeSource } from "./source.ts";
export { markerOf } from "./text/markers.ts";
export { WaitQueue } from "./wait-queue.ts";
export { type WatchedForge, watchedForge } from "./watched-forge.ts";
export { type Delivery, startWebhookServer, type WebhookOptions } from "./webhooks.ts";
export { remoteOf } from "./writing/publish.ts";
