import type { CheckOutcome } from "@superagent/engine";
import type { JSX } from "preact";
import { Clamp, ExternalLink } from "../format.tsx";
import { Section, type SectionProps } from "./section.tsx";

/** The worst first. */
const OUTCOMES: Record<CheckOutcome, [tone: string, label: string]> = {
  failed: ["failed", "failed"],
  failedOnBase: ["failed", "fails on the base too"],
  waiting: ["waiting", "waits for a person"],
  inconclusive: ["waiting", "no result"],
  running: ["running", "running"],
  passed: ["completed", "passed"],
  skipped: ["", "skipped"],
};

export function Checks({ ticket: { checks, pull, thread } }: SectionProps): JSX.Element | null {
  if (!checks) return null;
  const rows = (Object.keys(OUTCOMES) as CheckOutcome[]).flatMap((outcome) =>
    checks.names[outcome].map((name) => ({ name, look: OUTCOMES[outcome] })),
  );
  const commit = <ExternalLink href={(pull ?? thread).url}>{checks.sha.slice(0, 8)}</ExternalLink>;
  return (
    <Section
      title="Checks"
      note={
        <>
          {checks.state === "unknown" ? "not known" : checks.state} at {commit}
        </>
      }
    >
      {checks.conflict && <p class="bad">It conflicts with its base.</p>}
      {rows.length === 0 && <p class="faint">No check has reported on this commit.</p>}
      <Clamp>
        {rows.map(({ name, look: [tone, label] }, index) => (
          <p key={index} class="split check">
            <bdi>{name}</bdi>
            <span class={`badge ${tone}`}>{label}</span>
          </p>
        ))}
      </Clamp>
    </Section>
  );
}
