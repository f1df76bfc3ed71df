export type { Banner } from "./banners.ts";
export type { Listening } from "./listen.ts";
export type { MetricsOptions } from "./metrics.ts";
export { startMetrics } from "./metrics.ts";
export type { PanelOptions } from "./server.ts";
export { startPanel } from "./server.ts";
export type { TranscriptPage } from "./transcript.ts";
export { readTranscript } from "./transcript.ts";
export type { ListedTicket, StateView, TicketDetails } from "./views.ts";
