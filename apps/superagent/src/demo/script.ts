/** The demo's repository, and what its scripted agent does there. */
import { play } from "@superagent/testkit";

export const FILES = {
  "README.md": "# greeter\n\nRun `node greet.js`.\n",
  "greet.js": 'console.log("Hello!");\n',
};

const commit = (code: string, message: string) => ({
  bash: `cat > greet.js <<'END'\n${code}\nEND\nnode greet.js && git commit -qam '${message}'`,
});

export const script = play([
  [
    /blank/,
    commit(
      'const name = process.argv[2]?.trim() || "world";\nconsole.log("Hello, " + name + "!");',
      "Treat a blank name as none",
    ),
    { report: { status: "ready", summary: "Done: a blank name now counts as no name." } },
  ],
  [
    /Say "world"/,
    commit('const name = process.argv[2] ?? "world";\nconsole.log("Hello, " + name + "!");', "Greet by name"),
    {
      report: {
        status: "ready",
        summary: "`node greet.js NAME` now greets by name.",
        title: "Greet by name",
        body: "Takes the name from the first argument.",
      },
    },
  ],
  [/Greet people by name/, { report: { status: "blocked", summary: "Whom should it greet when no name is given?" } }],
]);
