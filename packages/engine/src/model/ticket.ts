import * as z from "zod";
import { checksHandledSchema, commitChecksSchema } from "./checks.ts";
import { blockerSchema, threadSchema } from "./conversation.ts";
import { type Evidence, evidenceSchema, gateTaskSchema } from "./evidence.ts";
import { replyTargetSchema } from "./notice.ts";
import { approvedPlanSchema, revisionSchema, stepPlaceSchema } from "./plan.ts";
import { profileSchema } from "./profile.ts";
import { checklistSchema, statusCommentSchema } from "./status-comment.ts";
import { upstreamSchema } from "./upstream.ts";
import { WAIT_REASONS } from "./waits.ts";
import { reportSchema, usageSchema, workSchema } from "./work.ts";

export const LIVE_STATUSES = ["queued", "running", "publishing", "waiting", "review"] as const;
export const TICKET_STATUSES = [...LIVE_STATUSES, "ended"] as const;
export type LiveStatus = (typeof LIVE_STATUSES)[number];
/** Only `running` holds a slot. */
export type TicketStatus = (typeof TICKET_STATUSES)[number];

export const endingSchema = z.enum(["completed", "merged", "closed", "dropped", "stopped"]);
export type Ending = z.infer<typeof endingSchema>;

const counter = z.number().default(0);

const assignmentSchema = z.object({
  id: z.string(),
  state: z.enum(["pending", "running"]),
  /** Where it runs, in the host's words. */
  place: z.string().nullable().default(null),
  /** The number of the last command sent, and of the last event received. */
  commands: counter,
  events: counter,
  /** How many of those commands were gates' tasks. */
  gateTasks: z.number().optional(),
  /** Why it has not started yet, or is out of reach, in the host's words. */
  delay: z.string().optional(),
  /** Why the router is ending this worker. Its departure then counts as a crash. */
  error: z.string().optional(),
});
/** One worker's attempt at a ticket. It is removed once the worker has gone. */
export type Assignment = z.infer<typeof assignmentSchema>;

export const triesSchema = z.object({
  crash: counter,
  launch: counter,
  reminder: counter,
  steps: counter,
  uncommitted: counter,
  otherBranches: counter,
  verify: counter,
  review: counter,
  push: counter,
  checks: counter,
  /** Waits for the day's budget, for a usage limit and for a login. The thread is told of the first of each. */
  delay: counter,
  limit: counter,
  login: counter,
  /** Runs in a row that ended because the model was unavailable, or the conversation too long. */
  unavailable: counter,
  tooLong: counter,
});
/** Counts since a person last wrote. Each bounds a retry. */
export type Tries = z.infer<typeof triesSchema>;

const candidateSchema = z.object({
  report: reportSchema,
  work: workSchema.nullable(),
  /** What a gate waits for its worker to do, and how many workers have ended at that. */
  task: gateTaskSchema.nullish(),
  lostWorkers: z.number().optional(),
  /** A person has asked for it, though it fails. */
  isAskedFor: z.boolean().optional(),
  /** It was published after the backup that has been restored, so only its pull request is to be found. */
  restored: z.boolean().optional(),
});
/** A ready report and its commits, on their way through the gates. Their results are the ticket's `evidence`. */
export type Candidate = z.infer<typeof candidateSchema>;

export const ticketSchema = z.object({
  /** Unguessable, and never posted. */
  id: z.string(),
  thread: threadSchema,
  author: z.string(),
  status: z.enum(TICKET_STATUSES),
  waiting: z
    .object({ reason: z.enum(WAIT_REASONS), detail: z.string() })
    .nullable()
    .default(null),
  ended: endingSchema.nullable().default(null),
  createdAt: z.number(),
  /** When its status last changed. */
  changedAt: z.number(),
  /** When its agent last showed life. */
  activeAt: z.number(),
  branch: z.string(),
  /** The base of the pull request on which it was asked, or the one to which its own was moved; else null, for the default branch. */
  base: z.string().nullable(),
  /** Its commits go onto the pull request on which it was asked. */
  borrowsBranch: z.boolean(),
  /** The pull request that it follows to the end. */
  pull: threadSchema.nullable().default(null),
  /** Where the person last wrote, and so where the answer goes. */
  answerAt: replyTargetSchema,
  /** Who that was, where it is a follow-up. */
  lastAuthor: z.string().nullable().default(null),
  /** When it was asked for, by the source's clock: an older close does not stop it. */
  askedAt: z.number(),
  /** Its thread or pull request closed while it was publishing, perhaps through the merge of that very work. */
  closing: z.boolean().default(false),
  assignment: assignmentSchema.nullable().default(null),
  /** The current or last run. */
  run: z
    .object({
      number: counter,
      /** A person began it, in the worker's tab. */
      byPerson: z.boolean().default(false),
      /** The last message that it began with. */
      sent: counter,
      /** It was interrupted because the budget ran out. */
      overBudget: z.boolean().default(false),
      /** What it may still spend, which is held back from the day's budget. */
      reserved: counter,
      /** Its worker keeps to the minutes by itself. */
      isTimedByWorker: z.boolean().default(false),
    })
    .prefault({}),
  /** Message numbers: the last written, the last that calls for a run, and the last that the agent had. */
  messages: z.object({ last: counter, due: counter, read: counter }).prefault({}),
  tries: triesSchema.prefault({}),
  usage: usageSchema.extend({ ms: z.number() }).prefault({ cost: null, tokens: 0, ms: 0 }),
  /** What had been spent when the budget was last granted. */
  granted: z.object({ cost: counter, ms: counter }).prefault({}),
  /** What is known of the newest commit of its pull request, or of the one whose branch it borrows. */
  checks: commitChecksSchema.nullable().default(null),
  checksHandled: checksHandledSchema.prefault({}),
  /** Its agent has been set to work on a failure, and has not reported since. */
  isInCheckRound: z.boolean().default(false),
  /** Set while "Ready for review" waits for the checks: where it will go, and the reports that go with it. */
  heldReady: z
    .object({ at: replyTargetSchema, summaries: z.array(z.string()) })
    .nullable()
    .default(null),
  /** Where it was asked on a pull request: the commit that its agent was last shown, to which a review's lines refer. */
  pullHead: z.string().nullable().default(null),
  /** When the router last answered its agent's tools, within an hour. */
  toolCallsAt: z.array(z.number()).default(() => []),
  /** Reviews are requested once. Later rounds only mention the person who wrote. */
  wereReviewersCalled: z.boolean().default(false),
  /** The ids of the comments and reviews that its agent has been given. */
  passages: z.array(z.string()).default([]),
  /** Its agent, where that is not the default one. */
  agent: z.string().nullable().default(null),
  /** False until a poll has shown its acknowledgement before any other router's. */
  acknowledged: z.boolean().default(true),
  /** As it was last worked out. Null until the repository's settings have been read. */
  profile: profileSchema.nullable().default(null),
  /** Null until the acknowledgement is posted, and where it cannot be edited. */
  statusComment: statusCommentSchema.nullable().default(null),
  checklist: checklistSchema.default(() => []),
  /** While it is queued: its place in its repository's queue, or 0 beyond `PLACES_SHOWN`. */
  queuePlace: z.number().nullable().default(null),
  /** How often a comment has granted its budget again. */
  renewals: counter,
  /** The thread's last notice says that no worker could be started. */
  saidCannotStart: z.boolean().default(false),
  /** Why its publishing keeps failing. */
  stuck: z.string().nullable().default(null),
  upstream: upstreamSchema.prefault({}),
  /** Its plan's last few revisions, until one is approved or the work is published. */
  revisions: z.array(revisionSchema).default(() => []),
  /** Once this is set, its own agent runs no more. */
  approvedPlan: approvedPlanSchema.nullable().default(null),
  /** Set if it is a step of another ticket's plan. */
  step: stepPlaceSchema.nullable().default(null),
  /** As its source last gave them, and the ids of those without which a person has had it start. */
  blockers: z.array(blockerSchema).default(() => []),
  waivedBlockers: z.array(z.string()).default(() => []),
  /** About the last commit that its agent reported. */
  evidence: evidenceSchema.nullable().default(null),
  /** Its pull request was opened as a draft because the work failed. */
  isFailingDraft: z.boolean().default(false),
  /** Failing work that a person can ask for, while it waits for that reason. */
  withheld: candidateSchema.nullable().default(null),
  /** Set while it is publishing. */
  candidate: candidateSchema.nullable().default(null),
});
/** Accepted work. A field that is added gets a default, which is its value on older tickets. */
export type Ticket = z.infer<typeof ticketSchema>;

/** Its first profile chooses its agent and base, unless an agent has worked on it without one. */
export function hasFixedAgent({ profile, messages, usage }: Ticket): boolean {
  return profile !== null || messages.read > 0 || usage.ms > 0;
}

/** A pull request that the worker opened itself has a branch of the worker's own. */
export function hasWorkersPull({ pull, thread, branch }: Ticket): boolean {
  return pull !== null && (pull.repo !== thread.repo || pull.branch !== branch);
}

/** Null for a candidate with no commits of the agent's. */
export function evidenceOf({ evidence }: Ticket, { work }: Candidate): Evidence | null {
  return evidence && evidence.commit === work?.head ? evidence : null;
}

/** Its worker is busy with a gate's task. Nothing has been published yet. */
export function isAtGate({ candidate }: Ticket): boolean {
  return Boolean(candidate?.task);
}

/** No agent has worked on it yet. */
export function isUnstarted({ messages, usage, pull }: Ticket): boolean {
  return messages.read === 0 && usage.ms === 0 && pull === null;
}

/** A step on which no person has written gives way to people's own requests. */
export function givesWay({ step, lastAuthor }: Ticket): boolean {
  return step !== null && lastAuthor === null;
}
