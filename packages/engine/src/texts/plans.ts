/** What people and agents read of plans, steps and blockers. */
import type { Blocker } from "../model/conversation.ts";
import { type ApprovedPlan, describeProgress, type Revision, type Step, type StepProgress } from "../model/plan.ts";
import type { Ticket } from "../model/ticket.ts";
import { errorBlock, paragraphs, quote } from "./quoting.ts";
import { dollars } from "./spending.ts";

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ");
}

function describeConditions({ after = [], base }: Step): string {
  const order = after.length > 0 && `After step${after.length > 1 ? "s" : ""} ${after.join(", ")}.`;
  return [order, base && `Goes into \`${base}\`.`].filter(Boolean).join(" ");
}

function describeSteps(steps: Step[]): string {
  // A quote keeps a body's own headings, and any code block that it leaves open, apart from the next step.
  return paragraphs(
    ...steps.map((step, index) =>
      paragraphs(
        `### Step ${index + 1}: ${oneLine(step.title)}`,
        describeConditions(step),
        step.body && quote(step.body),
      ),
    ),
  );
}

export function stepName({ thread }: StepProgress, index: number): string {
  return `step ${index + 1}${thread ? ` (#${thread.number})` : ""}`;
}

const BLOCKER_STATES = {
  open: "is not done yet",
  done: "is done",
  givenUp: "was given up",
  circular: "waits, in a circle, for this issue",
  hidden: "is hidden from my account, so I cannot tell when it is done",
};

export function describeBlockers(blockers: Blocker[]): string {
  return `It is blocked: ${blockers.map(({ name, state }) => `${name} ${BLOCKER_STATES[state]}`).join("; ")}.`;
}

export const planNotices = {
  planned: ({ number, summary, steps, budget }: Pick<Revision, "number" | "summary" | "steps" | "budget">): string =>
    paragraphs(
      number > 1 ? `## Plan, revision ${number}` : "## Plan",
      summary,
      describeSteps(steps),
      steps.length > 0 &&
        `Once this is approved, I open an issue for each step. **The budget for all the steps together is ${dollars(budget)}.** Each also keeps to a ticket's own limits. An edit of this comment does not change the plan.`,
    ),

  cannotSplit: (why: string, summary: string): string =>
    paragraphs(`The agent keeps asking to split this work, but ${why}. It says:`, summary),

  tooEarly:
    "That `/approve` came before the plan was posted, so I have opened nothing. Read the plan, and say it again.",

  approved: ({ number, approver, steps, budget }: ApprovedPlan): string =>
    `${approver} approved revision ${number} of the plan. I am opening ${steps.length > 1 ? `its ${steps.length} steps as issues` : "its step as an issue"}, with a budget of ${dollars(budget)} in all. Comments here reach every step that is still to be done; to change a pull request, comment on that. \`/stop\` here stops them all.`,

  refused: (number: number, refusal: string): string =>
    paragraphs(`I could not open an issue for step ${number}:`, errorBlock(refusal)),

  noBase: (base: string): string =>
    `This step goes into the branch \`${base}\`, which does not exist. Create it first, or ask for the work in an issue of its own and close this one.`,

  givenUp: (plan: ApprovedPlan): string =>
    `Nothing is under way any more (${describeProgress(plan)}). Given up: ${plan.steps.flatMap((step, index) => (step.state === "givenUp" ? stepName(step, index) : [])).join(", ")}.`,

  completed: ({ steps }: ApprovedPlan): string => `Every step is done: ${steps.map(stepName).join(", ")}.`,

  budget: ({ budget, spent }: ApprovedPlan): string =>
    `I have paused, because the plan's steps have used their budget of ${dollars(budget)} (so far: ${dollars(spent)}).`,

  stoppedFirst: "The plan was stopped while this issue was being opened, so I will not work on it.",

  lost: "because a backup was restored that lacks the approved plan (to go on with a step, comment on its issue)",
};

export function stepIssueBody({ thread }: Ticket, plan: ApprovedPlan, step: Step, number: number): string {
  return paragraphs(
    `Step ${number} of ${plan.steps.length} of the plan in #${thread.number}, which ${plan.approver} approved. ${describeConditions(step)}`.trim(),
    step.body,
  );
}

export const planMessages = {
  step: ({ thread }: Ticket, plan: ApprovedPlan, number: number): string =>
    paragraphs(
      "## The plan",
      `${plan.approver} approved this plan for ${thread.url}. Each step has an agent and a pull request of its own.`,
      quote(paragraphs(plan.summary, describeSteps(plan.steps))),
      ...plan.comments,
      "## The request",
      `Do step ${number}, and only that: ${oneLine(plan.steps[number - 1]?.title ?? "")}`,
      `You cannot split it into further steps. Your pull request must not say that it closes #${thread.number}.`,
    ),

  comment: (described: string): string =>
    `This is for all of the plan's steps, so it may not concern yours. ${described}`,

  noSteps: (why: string): string =>
    `Your report was not posted, because ${why}. Do the work yourself, or report blocked to ask that it be split into issues.`,
};
