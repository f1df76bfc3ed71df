/** C-6 and the other duties of a harness. */
import { setTimeout } from "node:timers/promises";
import { decrypt, getConversationKey } from "nostr-tools/nip44";
import { generateSecretKey } from "nostr-tools/pure";
import { type Check, must } from "../results.ts";
import { until } from "../until.ts";
import type { HarnessUnderTest } from "./under-test.ts";

const GRACE_MS = 60_000;
const REACTION_MS = 2000;

async function mustStopCleanly(harness: HarnessUnderTest, withinMs = GRACE_MS): Promise<void> {
  for (const began = performance.now(); harness.exit === null; await setTimeout(50))
    must(performance.now() - began < withinMs, `it had not ended after ${withinMs / 1000} s`);
  must(harness.exit === 0, `it ended with ${harness.exit}, not with exit code 0 (L-14)`);
  await setTimeout(200);
  must(harness.presence.at(-1) === "offline", "it did not publish offline (L-13)");
}

function stopsOn(id: string, signal: NodeJS.Signals): Check<HarnessUnderTest> {
  return {
    id,
    title: `on ${signal} it goes offline and exits 0, within the grace period`,
    async run(harness) {
      await harness.start();
      await harness.online();
      harness.signal(signal);
      await mustStopCleanly(harness);
    },
  };
}

export const harnessChecks: Check<HarnessUnderTest>[] = [
  stopsOn("C-6", "SIGTERM"),
  stopsOn("L-13", "SIGINT"),
  {
    id: "L-1",
    title: "with an empty key it does not start, and its exit code says so",
    async run(harness) {
      await harness.start({ BUZZ_PRIVATE_KEY: "" });
      await until("it to end", () => harness.exit !== null || harness.connections.length > 0);
      must(harness.connections.length === 0 && harness.exit !== 0, "it connected, or exited 0 (I1, L-14)");
    },
  },
  {
    id: "L-5",
    title: "it authenticates on every connection, with its one auth tag, before anything else",
    async run(harness, should) {
      await harness.start();
      await harness.online();
      harness.connections[0]?.socket.terminate();
      await until("a second connection", () => harness.connections[1]?.auth);
      for (const { auth, challenge, spokeBeforeAuth } of harness.connections) {
        const tagged = (name: string) => auth?.tags.filter(([first]) => first === name) ?? [];
        must(
          auth?.kind === 22242 &&
            tagged("challenge")[0]?.[1] === challenge &&
            tagged("relay")[0]?.[1]?.startsWith(harness.url),
          "the AUTH event has the wrong kind, challenge or relay",
        );
        must(
          JSON.stringify(tagged("auth")) === `[${harness.identity.tag}]`,
          "the AUTH event lacks the auth tag, or alters it (L-6)",
        );
        should(!spokeBeforeAuth, "it sent something before it had authenticated (R-1)");
      }
    },
  },
  {
    id: "L-8",
    title: "it publishes its presence",
    async run(harness, should) {
      await harness.start();
      await harness.online();
      should(
        harness.events.every(({ kind, tags }) => kind !== 20001 || tags.length === 0),
        "presence has tags",
      );
    },
  },
  {
    id: "L-9",
    title: "it obeys !shutdown from its owner, and from nobody else",
    async run(harness, should) {
      await harness.start();
      await harness.online();
      const { ownerKey } = harness.identity;
      const survives = async (event: Parameters<HarnessUnderTest["post"]>[0]) => {
        await harness.post(event);
        return setTimeout(REACTION_MS).then(() => harness.exit === null && !harness.presence.includes("offline"));
      };
      must(await survives(harness.shutdownFrom(generateSecretKey())), "it obeyed a stranger");
      must(
        await survives(harness.shutdownFrom(ownerKey, { tags: [["h", harness.channel]] })),
        "it obeyed one that did not mention it",
      );
      const doubtful = {
        "with a bad signature": { ...harness.shutdownFrom(ownerKey), sig: "0".repeat(128) },
        "from before it began": harness.shutdownFrom(ownerKey, { created_at: Math.floor(Date.now() / 1000) - 600 }),
      };
      for (const [what, event] of Object.entries(doubtful))
        should(harness.exit !== null || (await survives(event)), `it obeyed one ${what}`);
      if (harness.exit === null) await harness.post(harness.shutdownFrom(ownerKey, { content: " !shutdown\n" }));
      await mustStopCleanly(harness);
    },
  },
  {
    id: "L-10",
    title: "with no auth tag, its owner is BUZZ_ACP_AGENT_OWNER",
    async run(harness, should) {
      await harness.start({ BUZZ_AUTH_TAG: "", BUZZ_ACP_AGENT_OWNER: harness.identity.owner });
      await harness.online();
      await harness.post(harness.shutdownFrom(harness.identity.ownerKey));
      await mustStopCleanly(harness).catch((error: Error) => should(false, error.message));
    },
  },
  {
    id: "L-12",
    title: "it stops by itself after its idle limit, and not before",
    async run(harness) {
      const began = performance.now();
      await harness.start({ BUZZ_ACP_EXIT_AFTER_INACTIVITY: "5" });
      await harness.online();
      await mustStopCleanly(harness, 10_000 + GRACE_MS);
      must(performance.now() - began >= 5000, "it stopped early");
    },
  },
  {
    id: "L-15",
    title: "its lifecycle frames carry the start nonce",
    async run(harness, should) {
      await harness.start();
      await harness.online();
      await setTimeout(REACTION_MS);
      const key = getConversationKey(harness.identity.ownerKey, harness.identity.pubkey);
      const frames = harness.events
        .filter(({ kind }) => kind === 24200)
        .map(({ content }) => JSON.parse(decrypt(content, key)));
      const lifecycle = frames.filter(({ kind }) => kind === "managed_agent_runtime_lifecycle");
      should(lifecycle.length > 0, "it sent none");
      must(
        lifecycle.every(({ payload }) => payload?.startNonce === harness.nonce),
        "one has another nonce",
      );
    },
  },
];
