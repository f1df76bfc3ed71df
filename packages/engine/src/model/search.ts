/** What a search's `status` can be. */
import { decisionSchema } from "./history.ts";
import { endingSchema, TICKET_STATUSES } from "./ticket.ts";

export const TICKET_FILTERS = [...TICKET_STATUSES, ...endingSchema.options];
export const DECISION_KINDS = decisionSchema.shape.kind.options;
