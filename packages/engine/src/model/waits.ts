/** Why a ticket waits. The step, the notices, the commands and the panel all read this table. */

export interface Wait {
  /** `time`: the router tries again by itself. `work`: it goes on by itself when other work is done. */
  waitsFor: "person" | "time" | "work";
  /** A few words for a list. */
  label: string;
  /** What ends the wait, as the thread is told. */
  next: string;
  /** A restart ends it too, since operators restart after mending something. */
  endsOnRestart?: true;
}

const TRY_AGAIN = "Comment here to have me try again, or comment `/stop` to end this.";

const TABLE = {
  question: { waitsFor: "person", label: "has a question", next: "Answer in a comment, and I will carry on." },
  failed: { waitsFor: "person", label: "failed", next: TRY_AGAIN },
  crashed: { waitsFor: "person", label: "crashed twice", next: TRY_AGAIN, endsOnRestart: true },
  budget: {
    waitsFor: "person",
    label: "budget spent",
    next: "Comment here to grant the same again, or comment `/stop` to end this.",
  },
  lastBudget: {
    waitsFor: "person",
    label: "last budget spent",
    next: "Comments have granted it as often as they can, so only the operator can grant more, with `superagent ticket retry`. Or comment `/stop` to end this.",
  },
  interrupted: { waitsFor: "person", label: "parked in its tab", next: "Go on in its tab, or comment here." },
  push: { waitsFor: "person", label: "push refused", next: TRY_AGAIN },
  checks: { waitsFor: "person", label: "checks stay red", next: TRY_AGAIN },
  verify: { waitsFor: "person", label: "fails verify", next: TRY_AGAIN },
  withheld: {
    waitsFor: "person",
    label: "fails verify, not published",
    next: "Comment `/publish` to have it published as it is, anything else to have me try again, or `/stop` to end this.",
  },
  plan: {
    waitsFor: "person",
    label: "has a plan",
    next: "Comment `/approve` to have this carried out, say what should change, or comment `/stop` to end this.",
  },
  steps: { waitsFor: "work", label: "steps under way", next: "I will finish this after the last step." },
  stepsGivenUp: {
    waitsFor: "person",
    label: "steps given up",
    next: "Ask again on a step's own issue, or comment `/stop` here to end the plan.",
  },
  blocked: { waitsFor: "work", label: "blocked", next: "I will start by myself once nothing blocks it." },
  deadEnd: {
    waitsFor: "person",
    label: "blocked for good",
    next: "Comment here to have me go ahead without that, or comment `/stop` to end this.",
  },
  launch: {
    waitsFor: "time",
    label: "cannot launch",
    next: "I will keep trying. The operator can look into it with `superagent status`; comment `/stop` to end this.",
    endsOnRestart: true,
  },
  model: { waitsFor: "time", label: "model unavailable", next: "I will keep trying for about two hours." },
  limit: { waitsFor: "time", label: "usage limit", next: "I will carry on by myself once it lifts." },
} satisfies Record<string, Wait>;

export type WaitReason = keyof typeof TABLE;
export const WAITS: Record<WaitReason, Wait> = TABLE;
export const WAIT_REASONS = Object.keys(TABLE) as WaitReason[];
