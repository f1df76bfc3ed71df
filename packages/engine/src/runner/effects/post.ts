import type { Handler } from "./handler.ts";

export const post: Handler<"post"> = {
  part: "outbox",
  async run({ ticket, notice }, { source }, attempt) {
    const outcome = await source.post(notice, attempt, attempt.signal);
    return { type: "posted", ticket, notice, url: null, ...outcome };
  },
};
