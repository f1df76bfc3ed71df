import type { ComponentChildren, JSX } from "preact";
import type { TicketDetails } from "../../views.ts";

export type SectionProps = { ticket: TicketDetails };

export function Section(props: { title: string; note?: ComponentChildren; children: ComponentChildren }): JSX.Element {
  return (
    <section class="card" aria-label={props.title}>
      <h2>
        {props.title} {props.note && <span class="faint">{props.note}</span>}
      </h2>
      {props.children}
    </section>
  );
}
