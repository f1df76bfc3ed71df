import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

interface FoldProps {
  class: string;
  summary: ComponentChildren;
  /** Holds until the reader opens or closes it. */
  startsOpen: boolean;
  children: ComponentChildren;
}

/** A row that opens. What is in it is rendered only then, which keeps long pages quick. */
export function Fold({ class: look, summary, startsOpen, children }: FoldProps): JSX.Element {
  const [chosen, choose] = useState<boolean | null>(null);
  const isOpen = chosen ?? startsOpen;
  return (
    <details
      class={`fold ${look}`}
      open={isOpen}
      onToggle={({ currentTarget: { open } }) => open !== isOpen && choose(open)}
    >
      <summary>{summary}</summary>
      {isOpen && children}
    </details>
  );
}
