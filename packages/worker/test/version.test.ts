import { expect, test } from "vitest";
import { checkCommand, Endpoint, Link, replaceIfOutdated, toWorkerSchema } from "../src/index.ts";

const run = { type: "run", checkout: {} };

/** A router's handle on a worker whose frames carry this version. */
function connect(version, justStarted) {
  const got = [];
  const worker = new Link(100);
  const router = new Endpoint({
    partLength: 100,
    resendMs: 1000,
    deliver() {},
    transmit: async (part) => router.receive({ ...worker.take(part, (_, text) => got.push(text)), version }),
  });
  let depart;
  const departure = new Promise((resolve) => (depart = resolve));
  const dismiss = async () => depart({ kind: "crashed", error: "It had to be killed." });
  const send = (seq, { type }) => router.send(seq, type);
  return { got, handle: replaceIfOutdated({ departure, dismiss, send }, router, justStarted) };
}

test.each([undefined, 3])(
  "S-57 a worker of version %s can be interrupted, and leaves in place of its next run",
  async (version) => {
    const { got, handle } = connect(version);
    for (const [index, command] of [{ type: "steer" }, { type: "allow" }, { type: "interrupt" }, run].entries())
      await handle.send(index + 1, command);
    expect([got, await handle.departure]).toEqual([["interrupt"], { kind: "left" }]);
  },
);

test("S-57 one that was only just started is a failed launch that names both versions", async () => {
  const { handle } = connect(undefined, "The image");
  await handle.send(1, run);
  expect(await handle.departure).toEqual({
    kind: "failed",
    error: expect.stringMatching(/The image speaks version 1.*version 2/),
  });
});

test("S-57 a worker of this version gets every command, and refuses what it cannot read", async () => {
  const { got, handle } = connect(2);
  await handle.send(1, run);
  const check = (type, version) => checkCommand(toWorkerSchema, { command: { type } }, version);
  expect([got, check("interrupt", 2), check("dance", 2), check("interrupt", 1)]).toEqual([
    ["run"],
    { message: { command: { type: "interrupt" } } },
    { error: expect.stringContaining("cannot read the router's command (command.type") },
    { error: expect.stringContaining("The router speaks version 1") },
  ]);
});
