import type { JSX } from "preact";
import { Section, type SectionProps } from "./section.tsx";

const LOOKS = { done: ["completed", "done"], doing: ["running", "under way"], todo: ["", "to do"] };

export function Checklist({ ticket: { checklist, status } }: SectionProps): JSX.Element | null {
  if (checklist.length === 0) return null;
  const done = checklist.filter(({ state }) => state === "done").length;
  return (
    <Section title="Checklist" note={`${done} of ${checklist.length} done, by the agent's word`}>
      {checklist.map(({ text, state }, index) => {
        const [tone, label] = LOOKS[state === "doing" && status !== "running" ? "todo" : state];
        return (
          <p key={index} class="split check">
            <bdi>{text}</bdi>
            <span class={`badge ${tone}`}>{label}</span>
          </p>
        );
      })}
    </Section>
  );
}
