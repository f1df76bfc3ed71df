import { render } from "preact";
import { Overview } from "./overview.tsx";
import { TicketPage } from "./ticket.tsx";
import "./page.css";

const id = encodeURIComponent(new URLSearchParams(location.search).get("id") ?? "");
render(
  location.pathname === "/ticket" ? <TicketPage id={id} /> : <Overview />,
  document.body.appendChild(document.createElement("div")),
);
