import type { FunctionComponent, JSX } from "preact";
import type { TicketDetails } from "../../views.ts";
import { get } from "../api.ts";
import { useLive } from "../live.ts";
import { Loaded } from "../shell.tsx";
import { Badge, Facts, Reason, TicketActions } from "../ticket-row.tsx";
import { Changes } from "./changes.tsx";
import { Checklist } from "./checklist.tsx";
import { Checks } from "./checks.tsx";
import { Evidence } from "./evidence.tsx";
import { RefusedHosts } from "./refused-hosts.tsx";
import type { SectionProps } from "./section.tsx";
import { Steps } from "./steps.tsx";
import { Timeline, Unposted } from "./timeline.tsx";
import { Transcript } from "./transcript.tsx";

/** The page's sections, in order. Each gets the ticket with its timeline, and gives null when it has nothing to show. */
const WIDE: FunctionComponent<SectionProps>[] = [Evidence, Changes, Transcript];
const NARROW: FunctionComponent<SectionProps>[] = [Steps, Checklist, Checks, RefusedHosts, Timeline];

function Content({ ticket }: SectionProps): JSX.Element {
  const { thread, usage } = ticket;
  document.title = `#${thread.number} ${thread.title}`;
  const column = (sections: FunctionComponent<SectionProps>[]) => (
    <div>
      {sections.map((One, index) => (
        <One key={index} ticket={ticket} />
      ))}
    </div>
  );
  return (
    <>
      <section class={ticket.needsPerson ? "card urgent" : "card"} aria-label="Summary">
        <div class="split">
          <h1>
            <bdi>{thread.title}</bdi>
          </h1>
          <Badge ticket={ticket} />
        </div>
        <p class="facts faint">
          <Facts ticket={ticket} />
          <span>{usage.tokens.toLocaleString()} tokens</span>
        </p>
        <Reason ticket={ticket} />
        <Unposted ticket={ticket} />
        <TicketActions ticket={ticket} />
      </section>
      <div class="columns">
        {column(WIDE)}
        {column(NARROW)}
      </div>
    </>
  );
}

export function TicketPage(): JSX.Element {
  const id = new URLSearchParams(location.search).get("id") ?? "";
  const live = useLive(() => get<TicketDetails>(`ticket?id=${encodeURIComponent(id)}`), [id]);
  return <Loaded live={live}>{(ticket) => <Content ticket={ticket} />}</Loaded>;
}
