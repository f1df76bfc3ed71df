import { describeProgress, dollars, STEP_LABELS } from "@superagent/engine";
import type { JSX } from "preact";
import { Section, type SectionProps } from "./section.tsx";

const TONES: Record<string, string> = {
  done: "completed",
  underWay: "running",
  review: "review",
  needsPerson: "waiting",
};

function pageOf(ticket: string): string {
  return `/ticket?id=${encodeURIComponent(ticket)}`;
}

export function Steps({ ticket: { approvedPlan: plan, step } }: SectionProps): JSX.Element | null {
  if (step) {
    return (
      <Section title="Plan">
        <p>
          This is step {step.number} of <a href={pageOf(step.parent)}>a plan</a>.
        </p>
      </Section>
    );
  }
  if (!plan) return null;
  return (
    <Section
      title="Steps"
      note={`${describeProgress(plan)}; ${dollars(plan.spent)} of ${dollars(plan.granted + plan.budget)}`}
    >
      {plan.steps.map(({ title, state, ticket, after = [] }, index) => (
        <p key={index} class="split check">
          <span>
            {index + 1}. <bdi>{ticket ? <a href={pageOf(ticket)}>{title}</a> : title}</bdi>
            {after.length > 0 && <span class="faint"> after {after.join(", ")}</span>}
          </span>
          <span class={`badge ${TONES[state] ?? ""}`}>{STEP_LABELS[state]}</span>
        </p>
      ))}
    </Section>
  );
}
