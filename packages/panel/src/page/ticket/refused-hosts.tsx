import type { JSX } from "preact";
import { Clamp } from "../format.tsx";
import { Section, type SectionProps } from "./section.tsx";

export function RefusedHosts({ ticket: { timeline } }: SectionProps): JSX.Element | null {
  const refusals = timeline.filter(({ event }) => event === "network.refused");
  const allowLines = new Map(refusals.map(({ fields: { host, allow } }) => [String(host), allow]));
  if (allowLines.size === 0) return null;
  return (
    <Section title="Refused hosts">
      <p class="faint">
        The sandbox kept the agent from these. Under each is the line for config.env that allows it after a restart.
        Keep any hosts that are there.
      </p>
      <Clamp>
        {[...allowLines].map(([host, allow]) => (
          <div key={host} class="check">
            <bdi>{host}</bdi>
            <pre class="faint">{allow}</pre>
          </div>
        ))}
      </Clamp>
    </Section>
  );
}
