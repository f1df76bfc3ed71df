/** The demo's repository, and what its scripted agent does there. */
import { type ModelRequest, play } from "@superagent/testkit";

export const RELEASE = "release-1.x";

export const FILES = {
  ".superagent.toml": 'verify = "sh test.sh"\ndraft = true\n',
  // It passes on the base, so that a real agent's work on any request can be verified too.
  "test.sh": "node greet.js Ada | grep -i hello && node bye.js Ada | grep -i bye\n",
  "greet.js": 'console.log("Hello!");\n',
  "bye.js": 'console.log("Bye!");\n',
};

/** What pull request #1 did. */
export const EARLIER_CHANGE = { "greet.js": 'console.log("Hello, " + (process.argv[2] ?? "world") + "!");\n' };

export const REMARKS = [
  { path: "bye.js", line: 1, body: "A blank name should count as none." },
  { path: "bye.js", line: 1, body: "Why `world`?" },
  { path: "bye.js", line: 2, body: "Say Goodbye, not Bye." },
];
const ANSWERS = ["It does now.", "It is what #1 chose for `greet.js`.", "Changed."];

const commit = (code: string, message: string) => ({
  bash: `cat > bye.js <<'END'\n${code}\nEND\nnode bye.js && git commit -qam '${message}'`,
});

const progress = (state: string) => ({
  call: "ticket_progress",
  input: {
    items: [
      { text: "Read #1", state: "done" },
      { text: "Do the same in `bye.js`", state },
    ],
  },
});

function answerRemarks({ messages }: ModelRequest) {
  const ids = messages.flatMap(({ text }) => [...text.matchAll(/Inline comment (\d+)/g)]);
  const replies = ids.map(([, id], index) => ({ comment: Number(id), body: ANSWERS[index] }));
  return { report: { status: "ready", summary: "Two changes, and one answer.", replies } };
}

export const script = play([
  [
    /Inline comment/,
    commit(
      'const name = process.argv[2]?.trim() || "world";\nconsole.log("Goodbye, " + name + "!");',
      "Follow the review",
    ),
    answerRemarks,
  ],
  [
    /"lint" failed/,
    commit('const name = process.argv[2] ?? "world";\nconsole.log("Bye, " + name + "!");', "Use const"),
    { report: { status: "ready", summary: "The linter wanted `const`." } },
  ],
  [
    /you now work on top of/,
    progress("doing"),
    commit('var name = process.argv[2] ?? "world";\nconsole.log("Bye, " + name + "!");', "Say goodbye by name"),
    progress("done"),
    {
      report: {
        status: "ready",
        summary: "`node bye.js NAME` now uses the name.",
        title: "Say goodbye by name",
        body: "Takes the name from the first argument, as #1 does.",
      },
    },
  ],
  [/what #1 did/, { call: "read_thread", input: { number: 1 } }, { call: "set_base", input: { branch: RELEASE } }],
]);
