/** The host with real harness processes, started by the example provider. */
import { once } from "node:events";
import { decode } from "nostr-tools/nip19";
import { generateSecretKey, getPublicKey } from "nostr-tools/pure";
import { describe, expect, onTestFinished, test } from "vitest";
import WebSocket from "ws";
import { startOtherRelay } from "../../../test/support/relays.ts";
import { setUpRemoteHost } from "../../../test/support/remote-host.ts";
import { gate, isAlive, ready } from "../../../test/support/stage.ts";
import { hostContract, play } from "../../testkit/src/index.ts";
import { Envelope } from "../src/envelope.ts";
import { pack } from "../src/messages.ts";
import { makeAuthTag, readAuthTag, tagDigest } from "../src/nostr/auth-tag.ts";
import { sign } from "../src/nostr/events.ts";

/** A client of the test's own relay, with any key. */
async function connect(url, key) {
  const socket = new WebSocket(url);
  onTestFinished(() => socket.terminate());
  const heard = [];
  socket.on("message", (data) => heard.push(JSON.parse(data)));
  await once(socket, "message");
  const send = (...message) => socket.send(JSON.stringify(message));
  send("AUTH", sign(key, 22_242, "", ["relay", url], ["challenge", heard[0][1]]));
  await once(socket, "message");
  return { heard, send };
}

describe("the hosts' contract", () => {
  test.each(Object.entries(hostContract))("%s", async (_, check) => {
    await expect(check(await setUpRemoteHost())).resolves.toBeUndefined();
  });
});

test("the built-in relay admits only the router's own keys, and none whose ticket has ended", async () => {
  const { host, begin, record, relayUrl, model } = await setUpRemoteHost();
  model.script = play([[/task/, ready("Done.")]]);
  const made = await host();
  const worker = await begin(made, "one");
  const key = decode(record("one").nsec).data;
  const isAdmitted = async (key) => (await connect(relayUrl, key)).heard[1][2];
  expect([await isAdmitted(generateSecretKey()), await isAdmitted(key)]).toEqual([false, true]);
  await worker.dismiss("now");
  await made.sweep({ isLive: () => false, keepsWorkspace: () => true });
  expect([await isAdmitted(key), record("one").nsec]).toEqual([false, null]);
});

test("on an open relay, a strange key or another ticket's can neither read a task nor send a report, and a replay does nothing", async () => {
  const relay = await startOtherRelay();
  const { host, begin, record, model, settled } = await setUpRemoteHost({ relay });
  const step = gate(ready("The real one."));
  model.script = play([
    [/task one/, step],
    [/task/, () => new Promise(() => {})],
  ]);
  const made = await host();
  await Promise.all([begin(made, "one"), begin(made, "two")]);
  await expect.poll(() => step.reached).toBe(1);

  const { pubkey, worker } = record("one");
  const text = pack({
    event: {
      type: "settled",
      run: 1,
      read: 1,
      ms: 0,
      outcome: { kind: "report", report: { status: "cancelled", summary: "Forged." } },
    },
  });
  const forged = { startNonce: worker.nonce, frame: { type: "part", seq: 99, index: 0, of: 1, text } };
  const tasks = relay.seen.filter(({ tags }) => tags.some(([name, value]) => name === "p" && value === pubkey));
  const opens = (key) =>
    tasks.filter((event) => new Envelope(key, made.owner, pubkey).openControl(event, worker.nonce)).length;
  expect(opens(decode(record("one").nsec).data)).toBeGreaterThan(0);
  for (const key of [generateSecretKey(), decode(record("two").nsec).data]) {
    const { send } = await connect(relay.url, key);
    const envelope = Object.assign(new Envelope(key, made.owner, pubkey), { sent: 1000 });
    send("EVENT", envelope.telemetry(forged));
    send("EVENT", { ...envelope.telemetry(forged), pubkey });
    expect(opens(key)).toBe(0);
  }
  step.open();
  await expect.poll(settled).toHaveLength(1);
  const { send, heard } = await connect(relay.url, generateSecretKey());
  const old = [...relay.seen];
  for (const event of old) send("EVENT", event);
  await expect.poll(() => heard.length).toBe(2 + old.length);
  await begin(made, "three");
  expect([
    settled().map(({ outcome }) => outcome.report.summary),
    model.requests.filter(({ messages }) => messages[0].text.includes("task one")).length,
  ]).toEqual([["The real one."], 2]);
});

test("a relay's outage is no crash, and a stop reaches a worker that was offline when it was given", async () => {
  const relay = await startOtherRelay();
  const { host, begin, pid, model } = await setUpRemoteHost({ relay, silenceMs: 8000 });
  model.script = () => new Promise(() => {});
  const worker = await begin(await host(), "one");
  await relay.close();
  const dismissed = worker.dismiss("now");
  expect(
    await Promise.race([worker.departure, new Promise((resolve) => setTimeout(resolve, 10_000, "attended"))]),
  ).toBe("attended");
  await startOtherRelay("127.0.0.1", relay.port);
  await dismissed;
  await expect.poll(() => isAlive(pid("one"))).toBe(false);
});

test("commits of many parts arrive whole, and those past 100 MB are refused with the reason", async () => {
  const { host, begin, model, settled, push } = await setUpRemoteHost();
  const add = (size, source) => ({
    bash: `git config core.compression 0; head -c ${size} ${source} > large; git add large; git commit -qm Large`,
  });
  model.script = play([
    [/task one/, add(1_000_000, "/dev/urandom"), ready("Done.")],
    [/task two/, add(101_000_000, "/dev/zero"), ready("Done.")],
  ]);
  const made = await host();
  for (const [index, ticket] of ["one", "two"].entries()) {
    await begin(made, ticket);
    await expect.poll(settled).toHaveLength(index + 1);
  }
  expect([await push(settled()[0].outcome.work), settled()[1].outcome]).toMatchObject([
    { pushed: true },
    { work: { bundle: null, unfinished: [expect.stringContaining("larger than 100 MB")] } },
  ]);
});

test("L-6 L-7 auth tags are read as the reference defines them", () => {
  const scalar = (value) => Buffer.from(value.toString(16).padStart(64, "0"), "hex");
  expect(tagDigest(getPublicKey(scalar(2)), "kind=1&created_at<1713957000").toString("hex")).toBe(
    "08cdecd55af4c28d3801fd69615dcf5cc04fab3bc134b38a840bf157197069a6",
  );
  const [agent, owner] = [getPublicKey(scalar(11)), getPublicKey(scalar(7))];
  const tag = JSON.parse(makeAuthTag(scalar(7), agent));
  expect(readAuthTag(JSON.stringify(tag), agent)).toEqual({ owner, tag });
  const spoiled = [
    [...tag, ""],
    tag.with(2, "kind=1"),
    tag.with(1, owner.toUpperCase()),
    JSON.parse(makeAuthTag(scalar(11), agent)),
  ];
  expect(spoiled.map((one) => readAuthTag(JSON.stringify(one), agent))).toEqual([null, null, null, null]);
});
