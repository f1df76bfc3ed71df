import type { Router } from "@superagent/engine";

/** A reader that falls this many events behind is cut off, so that it cannot fill the router's memory. */
const MOST_UNREAD = 10_000;

/**
 * Server-sent events: each of the router's events under its name, as JSON, and an unnamed `changed` whenever anything has
 * changed. A slow reader gets fewer of the latter.
 */
export function eventStream(router: Router): ReadableStream<Uint8Array> {
  let subscriptions: (() => void)[] = [];
  const unsubscribe = (): void => {
    for (const end of subscriptions) end();
  };
  return new ReadableStream({
    start(stream) {
      const unread = () => 1 - (stream.desiredSize ?? 0);
      const send = (text: string) => stream.enqueue(Buffer.from(`${text}\n\n`));
      let lastSent = "";
      const sendChanged = (): void => {
        if (unread() === 0 || lastSent !== "changed") send("data: changed");
        lastSent = "changed";
      };
      subscriptions = [
        router.subscribe(sendChanged),
        router.onEvent((event) => {
          send(`event: ${event.event}\ndata: ${router.redact(JSON.stringify(event))}`);
          lastSent = event.event;
          if (unread() < MOST_UNREAD) return;
          unsubscribe();
          stream.close();
        }),
      ];
      sendChanged();
    },
    cancel: unsubscribe,
  });
}
