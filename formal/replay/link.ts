/** Link.tla against both ends of the real link. */
import { Link } from "../../packages/worker/src/link/link.ts";

const TEXTS = { 1: "ab", 2: "c" };

function start() {
  const [parts, wants, applied] = [new Map(), new Map(), []];
  let [sender, receiver, stored] = [null, new Link(1), 1];
  function restartSender() {
    sender = new Link(1);
    for (const seq of [1, 2]) if (seq >= stored) sender.enqueue(seq, TEXTS[seq]);
  }
  restartSender();
  const head = () => sender.outstanding() ?? { seq: 3, index: 0 };
  return {
    Send: () => parts.set(`${head().seq},${head().index}`, head()),
    Take(seq, index) {
      const want = receiver.take(parts.get(`${seq},${index}`), (number, text) =>
        applied.push(text === TEXTS[number] ? number : text),
      );
      wants.set(`${want.seq},${want.next}`, want);
    },
    Answered: (seq, next) => sender.answered(wants.get(`${seq},${next}`)),
    Forget: () => (stored = head().seq),
    LoseParts: () => parts.clear(),
    LoseWants: () => wants.clear(),
    SenderRestarts: restartSender,
    ReceiverRestarts: () => (receiver = new Link(1, receiver.received)),
    observe: () => ({
      head: head().seq,
      next: head().index,
      received: receiver.received,
      applied,
      parts: [...parts.keys()].sort(),
      wants: [...wants.keys()].sort(),
    }),
  };
}

const frames = (set) => [...set.values()].map(String).sort();
const view = ({ head, next, received, applied, parts, wants }) => ({
  head,
  next,
  received,
  applied,
  parts: frames(parts),
  wants: frames(wants),
});

export const link = { start, view };
