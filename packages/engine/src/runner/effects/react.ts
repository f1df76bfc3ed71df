import type { Handler } from "./handler.ts";

export const react: Handler<"react"> = {
  part: "outbox",
  async run({ thread, comment }, { source, feeds }, { signal }) {
    await source
      .react?.(thread, comment, signal)
      .catch((error: unknown) => feeds.giveUpIfUnwatched(error, thread, signal));
    return null;
  },
};
