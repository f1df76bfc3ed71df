/** C-6 and the other duties of a harness. */
import { setTimeout } from "node:timers/promises";
import { decrypt, getConversationKey } from "nostr-tools/nip44";
import { generateSecretKey } from "nostr-tools/pure";
import { until } from "../cluster/scene.ts";
import { type Check, must } from "../results.ts";
import type { Rig } from "./rig.ts";

const GRACE_MS = 60_000;
const LONG_ENOUGH_MS = 2000;

async function mustStopCleanly(rig: Rig, withinMs = GRACE_MS): Promise<void> {
  for (const began = performance.now(); rig.ending === null; await setTimeout(50))
    must(performance.now() - began < withinMs, `it had not ended after ${withinMs / 1000} s`);
  must(rig.ending === 0, `it ended with ${rig.ending}, not with exit code 0 (L-14)`);
  await setTimeout(200);
  must(rig.presence.at(-1) === "offline", "it did not publish offline (L-13)");
}

function stopsOn(id: string, signal: NodeJS.Signals): Check<Rig> {
  return {
    id,
    title: `on ${signal} it goes offline and exits 0, within the grace period`,
    async run(rig) {
      await rig.start();
      await rig.online();
      rig.signal(signal);
      await mustStopCleanly(rig);
    },
  };
}

export const harnessChecks: Check<Rig>[] = [
  stopsOn("C-6", "SIGTERM"),
  stopsOn("L-13", "SIGINT"),
  {
    id: "L-1",
    title: "with an empty key it does not start, and its exit code says so",
    async run(rig) {
      await rig.start({ BUZZ_PRIVATE_KEY: "" });
      await until("it to end", () => rig.ending !== null || rig.connections.length > 0);
      must(rig.connections.length === 0 && rig.ending !== 0, "it connected, or exited 0 (I1, L-14)");
    },
  },
  {
    id: "L-5",
    title: "it authenticates on every connection, with its one auth tag, before anything else",
    async run(rig, should) {
      await rig.start();
      await rig.online();
      rig.connections[0]?.socket.terminate();
      await until("a second connection", () => rig.connections[1]?.auth);
      for (const { auth, challenge, wasHasty } of rig.connections) {
        const tagged = (name: string) => auth?.tags.filter(([first]) => first === name) ?? [];
        must(
          auth?.kind === 22242 &&
            tagged("challenge")[0]?.[1] === challenge &&
            tagged("relay")[0]?.[1]?.startsWith(rig.url),
          "the AUTH event has the wrong kind, challenge or relay",
        );
        must(
          JSON.stringify(tagged("auth")) === `[${rig.identity.tag}]`,
          "the AUTH event lacks the auth tag, or alters it (L-6)",
        );
        should(!wasHasty, "it sent something before it had authenticated (R-1)");
      }
    },
  },
  {
    id: "L-8",
    title: "it publishes its presence",
    async run(rig, should) {
      await rig.start();
      await rig.online();
      should(
        rig.events.every(({ kind, tags }) => kind !== 20001 || tags.length === 0),
        "presence has tags",
      );
    },
  },
  {
    id: "L-9",
    title: "it obeys !shutdown from its owner, and from nobody else",
    async run(rig, should) {
      await rig.start();
      await rig.online();
      const { ownerKey } = rig.identity;
      const survives = async (event: Parameters<Rig["post"]>[0]) => {
        await rig.post(event);
        return setTimeout(LONG_ENOUGH_MS).then(() => rig.ending === null && !rig.presence.includes("offline"));
      };
      must(await survives(rig.shutdownFrom(generateSecretKey())), "it obeyed a stranger");
      must(
        await survives(rig.shutdownFrom(ownerKey, { tags: [["h", rig.channel]] })),
        "it obeyed one that did not mention it",
      );
      const doubtful = {
        "with a bad signature": { ...rig.shutdownFrom(ownerKey), sig: "0".repeat(128) },
        "from before it began": rig.shutdownFrom(ownerKey, { created_at: Math.floor(Date.now() / 1000) - 600 }),
      };
      for (const [what, event] of Object.entries(doubtful))
        should(rig.ending !== null || (await survives(event)), `it obeyed one ${what}`);
      if (rig.ending === null) await rig.post(rig.shutdownFrom(ownerKey, { content: " !shutdown\n" }));
      await mustStopCleanly(rig);
    },
  },
  {
    id: "L-10",
    title: "with no auth tag, its owner is BUZZ_ACP_AGENT_OWNER",
    async run(rig, should) {
      await rig.start({ BUZZ_AUTH_TAG: "", BUZZ_ACP_AGENT_OWNER: rig.identity.owner });
      await rig.online();
      await rig.post(rig.shutdownFrom(rig.identity.ownerKey));
      await mustStopCleanly(rig).catch((error: Error) => should(false, error.message));
    },
  },
  {
    id: "L-12",
    title: "it stops by itself after its idle limit, and not before",
    async run(rig) {
      const began = performance.now();
      await rig.start({ BUZZ_ACP_EXIT_AFTER_INACTIVITY: "5" });
      await rig.online();
      await mustStopCleanly(rig, 10_000 + GRACE_MS);
      must(performance.now() - began >= 5000, "it stopped early");
    },
  },
  {
    id: "L-15",
    title: "its lifecycle frames carry the start nonce",
    async run(rig, should) {
      await rig.start();
      await rig.online();
      await setTimeout(LONG_ENOUGH_MS);
      const key = getConversationKey(rig.identity.ownerKey, rig.identity.pubkey);
      const frames = rig.events
        .filter(({ kind }) => kind === 24200)
        .map(({ content }) => JSON.parse(decrypt(content, key)));
      const lifecycle = frames.filter(({ kind }) => kind === "managed_agent_runtime_lifecycle");
      should(lifecycle.length > 0, "it sent none");
      must(
        lifecycle.every(({ payload }) => payload?.startNonce === rig.nonce),
        "one has another nonce",
      );
    },
  },
];
