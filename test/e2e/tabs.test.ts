import { expect, test } from "vitest";
import { describeWith } from "../support/needs.ts";
import { cli, gate, ready, run, setStage } from "../support/stage.ts";
import { needs } from "../support/tools.ts";

async function inTab(agent, cues, repository) {
  const stage = await setStage({ agent, cues, repository, settings: { WORKERS: "auto" } });
  await stage.start();
  stage.repo.openIssue("maintainer", "The task", "!touch /tmp/typed\n/quit");
  return {
    ...stage,
    screen: () => stage.tmux("capture-pane", "-p", "-t", "superagent:1"),
    type: (...keys) => stage.tmux("send-keys", "-t", "superagent:1", ...keys),
  };
}

describeWith([needs.tmux, needs.agents], "in a tmux window", () => {
  test.each(["pi", "scripted"])(
    "S-17 S-33 with %s a person reads along, presses Esc, types, and the run that they began reports",
    async (agent) => {
      const hang = gate({ text: "Never." });
      const stage = await inTab(agent, [
        [/typed by hand/, ready("Done together.")],
        [/The task/, { bash: "echo shown-$((6*7))" }, hang],
      ]);
      await expect.poll(() => hang.reached && stage.screen()).toContain("shown-42");
      stage.type("Escape");
      await expect.poll(() => stage.ticket().waiting?.reason).toBe("interrupted");
      stage.type("-l", "typed by hand");
      stage.type("Enter");
      await stage.notice(1, /Done together/);
      expect(stage.notices(1)).toHaveLength(2);
      expect(await (await stage.api(`transcript?id=${stage.ticket().id}`)).json()).toMatchObject({
        entries: expect.arrayContaining([expect.objectContaining({ role: "person", text: "typed by hand" })]),
      });
    },
  );

  test("S-33 a tab names its repository when there are several, and shows the set-up as it runs", async () => {
    const PREPARE = "printf 'installing-%s\\033]0;title\\007\\n' 42; sleep 600";
    const stage = await setStage({ settings: { WORKERS: "tmux", PREPARE, GITHUB_REPO: "acme/widgets,acme/gadgets" } });
    stage.github.createRepository("acme/gadgets", { writers: ["robot"] });
    await stage.start();
    stage.repo.openIssue("maintainer", "The task");
    await expect
      .poll(() => stage.tmux("capture-pane", "-p", "-t", "superagent:1"))
      .toMatch(/Setting up acme\/widgets.*\ninstalling-42\n/s);
    expect(stage.tmux("list-windows", "-t", "superagent", "-F", "#W")).toBe("engine log\nwidgets#1 · The task\n");
  });

  test("S-33 pi gets to work where it would first ask for a key to be pressed", async () => {
    const stage = await inTab("pi", [[/The task/, ready("Done.")]], { files: { ".pi/hooks/old.ts": "" } });
    expect(await stage.notice(1, /Done/)).toMatch(/^Done\./);
  });

  test("S-33 pi follows the window's size from inside the sandbox, and attach takes a terminal there", async () => {
    const stage = await inTab("pi", [[/The task/, { report: { status: "blocked", summary: "Which?" } }]]);
    await stage.notice(1, /Which/);
    stage.tmux(
      "new-session",
      "-d",
      "-s",
      "person",
      "-x",
      "70",
      "-y",
      "30",
      "env",
      "-u",
      "TMUX",
      process.execPath,
      cli,
      "attach",
      "#1",
    );
    await expect.poll(() => stage.tmux("list-clients", "-F", "#S #W")).toBe("superagent #1 · The task\n");
    await expect.poll(() => stage.tmux("capture-pane", "-p", "-J", "-t", "superagent:1")).toMatch(/^─{70}$/m);
  });

  test("S-19 scenario 8: an agent that dies while its tab lives on gives a crash notice, and frees its slot", async () => {
    const hang = gate({ text: "Never." });
    const stage = await inTab("pi", [
      [/crashed in the middle/, ready("Recovered.")],
      [/The task/, hang],
    ]);
    await expect.poll(() => hang.reached).toBe(1);
    stage.tmux("set-option", "-g", "remain-on-exit", "on");
    process.kill(Number((await run("pgrep", ["-P", String(stage.workerPid())])).stdout), "SIGKILL");
    await stage.notice(1, /crashed:.*pi was killed/s);
    await stage.notice(1, /Recovered/);
    expect(stage.tmux("list-windows", "-F", "#W")).toBe("engine log\n#1 · The task\n");
  });
});
