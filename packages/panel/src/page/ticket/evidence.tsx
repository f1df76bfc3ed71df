import type { JSX } from "preact";
import { Clamp } from "../format.tsx";
import { Section, type SectionProps } from "./section.tsx";

const RESULTS = {
  passed: ["completed", "passed"],
  failed: ["failed", "fails"],
  unverified: ["waiting", "not verified"],
};
const WITHOUT_CHANGE = {
  passed: "It also passes without the change, so the changed tests may not notice it.",
  failed: "With only the tests' changes it fails. That may be only a missing import.",
  unverified: "The changed tests could not be tried without the change.",
};

function Log({ title, text, open = false }: { title: string; text: string; open?: boolean }): JSX.Element | null {
  if (!text) return null;
  return (
    <details class="log" open={open}>
      <summary>{title}</summary>
      <pre>{text}</pre>
    </details>
  );
}

function Warning({ title, items = [] }: { title: string; items?: string[] }): JSX.Element | null {
  if (items.length === 0) return null;
  return (
    <div class="check">
      <p class="warn">{title}</p>
      <Clamp>
        {items.map((item) => (
          <pre key={item}>{item}</pre>
        ))}
      </Clamp>
    </div>
  );
}

export function Evidence({ ticket: { evidence, status } }: SectionProps): JSX.Element | null {
  if (!evidence) return null;
  const { commit, verification, reading, changes, madeBy } = evidence;
  const [tone, label] =
    !verification && status === "publishing"
      ? ["running", "not known yet"]
      : RESULTS[verification?.result ?? "unverified"];
  const alone = verification?.withoutChange;
  return (
    <Section title="Evidence" note={`for ${commit.slice(0, 8)}${evidence.isPublished ? "" : ", which is not pushed"}`}>
      <p class="split check">
        <code>{verification?.command ?? "verify"}</code>
        <span class={`badge ${tone}`}>{label}</span>
      </p>
      {verification?.reason && <p>Why: {verification.reason}.</p>}
      {verification?.result === "passed" && !verification.isolated && (
        <p class="warn">It was not isolated from the agent.</p>
      )}
      {verification && (
        <Log
          title={`The end of its log (${Math.ceil(verification.ms / 1000)} s)`}
          text={verification.log}
          open={verification.result !== "passed"}
        />
      )}
      {alone && <p class={alone.result === "passed" ? "warn" : undefined}>{WITHOUT_CHANGE[alone.result]}</p>}
      {alone && <Log title="The end of that log" text={alone.log} />}
      {reading?.error && <p class="faint">No second reading: {reading.error}</p>}
      {reading && !reading.error && reading.findings.length === 0 && <p>A second reading found nothing to change.</p>}
      <Warning title="Open from the second reading" items={reading?.findings} />
      <Warning title="Deleted tests" items={changes?.deletedTests} />
      <Warning title="Changes to the set-up, or to what verify runs" items={changes?.setup} />
      {madeBy && (
        <p class="faint">
          Written by {madeBy.agent}, with {madeBy.model ?? "its default model"}.
        </p>
      )}
    </Section>
  );
}
