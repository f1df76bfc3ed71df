import fc from "fast-check";
import { expect, test } from "vitest";
import { frameSchema, Link, parseJson } from "../src/index.ts";

test("through any loss, repetition and reordering, and restarts of the receiver, messages arrive once, whole and in order", () => {
  const property = fc.property(
    fc.array(fc.string({ unit: "grapheme", maxLength: 12 }), { maxLength: 4 }),
    fc.array(fc.nat(), { maxLength: 60 }),
    (texts, choices) => {
      const [sender, network, arrived] = [new Link(3), [], []];
      let receiver = new Link(3);
      texts.forEach((text, index) => void sender.enqueue(2 * index + 1, text));
      const carry = (json) => {
        const frame = parseJson(frameSchema, json);
        const want =
          frame.type === "part" ? receiver.take(frame, (_, text) => arrived.push(text)) : void sender.answered(frame);
        return want && network.push(JSON.stringify(want));
      };
      const send = () => sender.outstanding() && network.push(JSON.stringify(sender.outstanding()));
      for (const choice of choices) {
        if (choice % 11 === 0) receiver = new Link(3, receiver.received);
        else if (choice % 3 === 0 || network.length === 0) send();
        else carry(network[choice % network.length]);
      }
      for (let rounds = 0; send() && rounds < 1000; rounds++) while (carry(network.at(-1)));
      expect([arrived, sender.outstanding()]).toEqual([texts, null]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a malformed frame is no frame, and no sequence of odd frames makes the link throw", () => {
  const count = fc.oneof(fc.nat(4), fc.jsonValue());
  const frame = fc.record({
    type: fc.constantFrom("part", "want", "other"),
    seq: count,
    index: count,
    of: count,
    next: count,
    text: fc.string(),
  });
  const property = fc.property(fc.array(frame), (frames) => {
    const [link, numbers] = [new Link(2), []];
    link.enqueue(1, "text");
    for (const parsed of frames.flatMap((one) => parseJson(frameSchema, JSON.stringify(one)) ?? [])) {
      if (parsed.type === "part") link.take(parsed, (seq) => numbers.push(seq));
      else link.answered(parsed);
    }
    expect(numbers).toEqual([...new Set(numbers)].sort((a, b) => a - b));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
