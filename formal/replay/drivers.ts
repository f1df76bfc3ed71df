import { deploy } from "./deploy.ts";
import { intake } from "./intake.ts";
import { link } from "./link.ts";
import { outbox } from "./outbox.ts";
import { plan } from "./plan.ts";
import { remote } from "./remote.ts";
import { ticket } from "./ticket.ts";
import { workers } from "./workers.ts";

export const drivers = {
  Ticket: ticket,
  Plan: plan,
  Intake: intake,
  Workers: workers,
  Outbox: outbox,
  Deploy: deploy,
  Link: link,
  Remote: remote,
};
