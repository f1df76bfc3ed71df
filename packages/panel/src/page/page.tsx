import { type FunctionComponent, render } from "preact";
import { Overview } from "./overview.tsx";
import { Report } from "./report.tsx";
import { Decisions, Tickets } from "./search.tsx";
import { Shell } from "./shell.tsx";
import { TicketPage } from "./ticket/ticket-page.tsx";
import "./page.css";
import "./report.css";
import "./ticket/ticket.css";

const PAGES: Record<string, FunctionComponent> = {
  "/tickets": Tickets,
  "/decisions": Decisions,
  "/report": Report,
  "/ticket": TicketPage,
};
const Page = PAGES[location.pathname] ?? Overview;

render(
  <Shell>
    <Page />
  </Shell>,
  document.body.appendChild(document.createElement("div")),
);
