/** A Pod's work outlives the Pod. The tickets of one test share a router, and go through their troubles side by side. */
import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { play } from "../../packages/testkit/src/index.ts";
import { until } from "../support/cleanup.ts";
import { hostIp, kubeconfig, kubectl, needsOwnCluster, provider } from "../support/cluster.ts";
import { describeWith } from "../support/needs.ts";
import { freeze, startPartitioner } from "../support/outages.ts";
import { setPodStage } from "../support/pods.ts";
import { commit, gate, ready, run } from "../support/stage.ts";
import { needs } from "../support/tools.ts";

const ask = { report: { status: "blocked", summary: "Which?" } };
const hang = () => gate({ text: "Never." });
const reached = (step) => until("the agent to get there", () => step.reached);
const filesOf = ({ repo }, { branch }) => repo.git.run("ls-tree", "--name-only", branch).split("\n");
/** The timeline's events about workers. */
const workerEvents = (stage, { id }) =>
  stage.read((store) => store.timeline({ ticket: id })).filter(({ event }) => event.startsWith("worker."));
const logged = (stage, ticket, name) =>
  until(`${name} in the timeline`, () => workerEvents(stage, ticket).find(({ event }) => event === name));

async function startWithPartitioner(options) {
  const stage = await setPodStage({ ...options, settings: { WORKER_SILENCE: 6, MAX_WORKERS: 8, ...options.settings } });
  const network = await startPartitioner(hostIp, stage.relayUrl);
  stage.configure({ RELAY_URL: network.url });
  await stage.start();
  return { stage, network };
}

describeWith([...needsOwnCluster, needs.agents], "Pods that lose nothing", () => {
  test("S-63 a Pod that is cut off or frozen is waited for, and its result is taken once; a large commit is sent once, through a break", async () => {
    const steps = { cut: gate(commit("cut.txt", "1")), frozen: gate(commit("frozen.txt", "1")) };
    // The file appears whole. A checkpoint that met it half written would rightly send that half too.
    const write = "head -c 60000000 /dev/urandom > .git/large; mv .git/large large";
    const large = gate({ bash: `${write}; git add large; git commit -qm Large` });
    const finished = gate(ready("Done."));
    finished.open();
    const cues = [
      [/Task cut/, steps.cut, finished],
      [/Task frozen/, steps.frozen, ready("Done.")],
      [/Task large/, large, commit("small.txt", "1"), ready("Done.")],
    ];
    const { stage, network } = await startWithPartitioner({ cues });

    async function outage(name, interrupt) {
      const { number } = stage.repo.openIssue("maintainer", `Task ${name}`);
      await reached(steps[name]);
      const [pod, ticket] = [await stage.podOf(number), stage.ticketOn(number)];
      const resume = interrupt(pod);
      steps[name].open();
      // By now the provider has been asked twice.
      expect((await logged(stage, ticket, "worker.delayed")).text).toContain("its provider says that it runs");
      if (name === "cut") await reached(finished);
      resume();
      await stage.notice(number, /Ready for review/);
      const events = workerEvents(stage, ticket).map(({ event }) => event);
      expect([
        events,
        stage.notices(number).length,
        filesOf(stage, ticket),
        (await stage.podOf(number)).metadata.uid,
      ]).toEqual([
        ["worker.started", "worker.delayed", "worker.returned"],
        2,
        ["README.md", `${name}.txt`],
        pod.metadata.uid,
      ]);
    }

    async function largeCommit() {
      const { number } = stage.repo.openIssue("maintainer", "Task large");
      await reached(large);
      const address = (await stage.podOf(number)).status.podIP;
      const halfway = new Promise((resolve) => {
        network.onData = () => network.sent[address] > 40e6 && resolve();
      });
      large.open();
      await halfway;
      const heal = network.cut(address);
      await setTimeout(1000);
      heal();
      await stage.notice(number, /Ready for review/);
      expect(filesOf(stage, stage.ticketOn(number))).toEqual(["README.md", "large", "small.txt"]);
      // In base64, 60 MB are 80. A repeat from the start would make it 120.
      expect(network.sent[address]).toBeLessThan(100e6);
    }

    await Promise.all([outage("cut", (pod) => network.cut(pod.status.podIP)), outage("frozen", freeze), largeCommit()]);
    expect(stage.log().match(/run\.started/g)).toHaveLength(3);
  });

  test("S-64 a new Pod has all that was saved and what a person pushed, and is told what it lacks; a stop saves; a Pod can be found and read", async () => {
    const look = {
      bash: "git log --format=%s; git stash list; git log -1 --format=%s side; git status --short; cat theirs.txt",
    };
    const clutter = [
      "git checkout -qb side; git commit -q --allow-empty -m Side-$((6*7)); git checkout -q -",
      "for n in 1 2; do echo $n >> README.md; git stash push -qm Stash-$((n+40)); done",
      "echo draft > draft.txt; head -c 105000000 /dev/zero > huge.bin",
    ].join("; ");
    // The first to go must be the worker itself, as it is where the kernel ends a whole container.
    const exhaust = gate({
      bash: "echo 1000 > /proc/1/oom_score_adj; for n in $(seq 150); do (head -c 4000000 /dev/zero | tr '\\0' x | awk '{ system(\"sleep 600\") }') & done; wait",
    });
    const stopped = hang();
    const cues = [
      [/Look around/, look, { report: { status: "blocked", summary: "Looked." } }],
      [/crashed in the middle/, ready("Recovered.")],
      [/Task clutter/, commit("small.txt", "1"), { bash: clutter }, ask],
      [/Task pushed/, commit("ours.txt", "1"), ready("Done.")],
      [/Task memory/, commit("early.txt", "1"), exhaust],
      [/Task stopped/, { bash: "echo unsaved > unsaved.txt" }, stopped],
    ];
    const settings = { MAX_WORKERS: 8, KEEP_WORKTREES: 0 };
    const stage = await setPodStage({ cues, settings, config: { memory_limit: "400Mi" } });
    const { repo, namespace } = stage;
    await stage.start();
    const logOf = async (number) =>
      (
        await run(kubectl, [
          "--kubeconfig",
          kubeconfig,
          "logs",
          "--tail=-1",
          "-n",
          namespace.name,
          "-l",
          `superagent/issue=${number}`,
        ])
      ).stdout;

    async function lookWithNewPod(number, title, meanwhile = () => {}) {
      await namespace.call("DELETE", `/pods/${(await stage.podOf(number)).metadata.name}`);
      await until("the Pod to go", () => stage.ticketOn(number).assignment === null);
      meanwhile();
      repo.comment("maintainer", number, "Look around");
      await stage.notice(number, /Looked/);
      expect(stage.notices(number).join()).not.toContain("crashed");
      return stage.conversation(title);
    }

    async function cluttered() {
      const { number } = repo.openIssue("maintainer", "Task clutter");
      await stage.notice(number, /Which/);
      const { metadata } = await stage.podOf(number);
      const { id, assignment } = stage.ticketOn(number);
      expect([assignment.place, metadata.labels]).toMatchObject([
        `kubernetes:${metadata.name}`,
        { "superagent/ticket": id, "superagent/repo": "acme.widgets" },
      ]);
      const log = await logOf(number);
      expect([
        /worker.started.*relay.connected.*run.started.*checkpoint.saved.*run.settled/s.test(log),
        log.includes("clutter"),
      ]).toEqual([true, false]);

      const heard = await lookWithNewPod(number, "Task clutter");
      expect(heard).toMatch(/Which\?.*could not be saved, and are gone: huge.bin \(105 MB\)/s);
      expect(heard).toMatch(/Write small.txt\n.*Stash-42\n.*Stash-41\nSide-42\n\?\? draft.txt\n/s);
      expect((await logged(stage, { id }, "worker.crashed")).text).toContain("without: huge.bin");
    }

    async function pushedMeanwhile() {
      const { number } = repo.openIssue("maintainer", "Task pushed");
      await stage.notice(number, /Ready for review/);
      const push = () => repo.git.commit(stage.ticketOn(number).branch, { "theirs.txt": "From the maintainer\n" });
      expect(await lookWithNewPod(number, "Task pushed", push)).toMatch(
        /Someone pushed to your branch.*From the maintainer/s,
      );
    }

    async function outOfMemory() {
      const { number } = repo.openIssue("maintainer", "Task memory");
      await reached(exhaust);
      const file = join(stage.state, "remote", stage.ticketOn(number).id, "checkpoint.json");
      // Well before the minute after which a checkpoint is due anyway.
      const isSaved = () => existsSync(file) && JSON.parse(readFileSync(file, "utf8")).work.packs.length > 0;
      await until("the commit to be saved", isSaved, { timeout: 30_000 });
      exhaust.open();
      await stage.notice(number, /Ready for review/);
      const ticket = stage.ticketOn(number);
      expect((await logged(stage, ticket, "worker.crashed")).text).toMatch(
        /OOMKilled, exit code 137.*kept as it was saved at/,
      );
      expect(filesOf(stage, ticket)).toContain("early.txt");
      expect(stage.conversation("Task memory")).toMatch(/as they were saved at .*Later changes are gone/);
    }

    async function stoppedInMidRun() {
      const { number } = repo.openIssue("maintainer", "Task stopped");
      await reached(stopped);
      repo.comment("maintainer", number, "/stop");
      const bundle = join(stage.state, "saved", `${stage.ticketOn(number).id}.bundle`);
      await until("the saved work", () => existsSync(bundle));
      repo.git.run("fetch", "--quiet", bundle, "refs/superagent/saved");
      expect(repo.git.run("show", "FETCH_HEAD:unsaved.txt")).toBe("unsaved");
    }

    await Promise.all([cluttered(), pushedMeanwhile(), outOfMemory(), stoppedInMidRun()]);
  });

  test("S-66 a backup holds the Pods' work; a Pod without a record stops; a Pod that left unheard has not crashed; WORKERS changes only when drained", async () => {
    const [first, second, local] = [gate(ready("Done.")), hang(), hang()];
    const cues = [
      [/Go on/, ready("Went on.")],
      [/crashed in the middle/, second],
      [/Task running/, commit("kept.txt", "1"), first],
      [/Task parked/, commit("parked.txt", "1"), ask],
      [/Task lost/, second],
      [/Task local/, local],
    ];
    const stage = await setPodStage({ cues, settings: { WORKER_SILENCE: 6 }, config: { inactivity_seconds: 6 } });
    const { repo } = stage;
    const refusal = async () => {
      await stage.cli("start");
      const { code, output } = await stage.cli("status");
      await stage.cli("stop");
      return code === 0 ? "" : output;
    };
    await stage.start();
    repo.openIssue("maintainer", "Task running");
    repo.openIssue("maintainer", "Task parked");
    await Promise.all([reached(first), stage.notice(2, /Which/)]);
    const backup = join(stage.directory, "backup");
    expect(await stage.cli("backup", backup)).toMatchObject({ code: 0 });
    await stage.cli("stop");

    stage.configure({ WORKERS: "headless" });
    expect(await refusal()).toMatch(/another host has .*acme\/widgets#1 \(provider:kubernetes\).*set WORKERS back/s);

    await until("the parked Pod to leave", async () => (await stage.running()).length === 1);
    rmSync(stage.state, { recursive: true });
    renameSync(backup, stage.state);
    repo.comment("maintainer", 2, "Go on");
    await stage.start();
    await stage.notice(2, /Ready for review/);
    expect([stage.notices(2).length, filesOf(stage, stage.ticketOn(2))]).toEqual([3, ["README.md", "parked.txt"]]);
    stage.model.script = play([[/Task running|Carry on/, ready("Done.")], ...cues]);
    first.open();
    await stage.notice(1, /Ready for review/);
    expect([stage.notices(1).length, filesOf(stage, stage.ticketOn(1))]).toEqual([2, ["README.md", "kept.txt"]]);
    stage.model.script = play(cues);

    const lost = repo.openIssue("maintainer", "Task lost").number;
    await reached(second);
    const orphan = await stage.podOf(lost);
    await stage.cli("stop");
    rmSync(join(stage.state, "remote"), { recursive: true });
    await stage.start();
    await stage.notice(lost, /no record of the worker/);
    await until(
      "the orphan to stop",
      async () => !(await stage.running()).some(({ metadata }) => metadata.uid === orphan.metadata.uid),
    );
    repo.comment("maintainer", lost, "/stop");
    await until("all workers to go", () => stage.tickets().every(({ assignment }) => !assignment));
    await expect.poll(stage.running).toEqual([]);

    stage.configure({ WORKERS: "headless", SANDBOX: "off" });
    expect((await stage.cli("restart")).code).toBe(0);
    const { number } = repo.openIssue("maintainer", "Task local");
    await reached(local);
    await stage.cli("stop");
    stage.configure();
    expect(await refusal()).toContain(`acme/widgets#${number} (a local host)`);
  });

  test("S-65 under a quota of one Pod, three tickets queue without a notice, and idle Pods make way", async () => {
    const stage = await setPodStage({ cues: [[/Task/, commit("done.txt", "1"), ready("Done.")]] });
    await stage.namespace.call("POST", "/resourcequotas", { metadata: { name: "one" }, spec: { hard: { pods: "1" } } });
    await stage.start();
    const issues = [1, 2, 3].map((index) => stage.repo.openIssue("maintainer", `Task ${index}`).number);
    for (const number of issues) await stage.notice(number, /Ready for review/);
    const delays = stage
      .tickets()
      .flatMap((ticket) => workerEvents(stage, ticket))
      .filter(({ event }) => event === "worker.delayed");
    expect([
      issues.map((number) => stage.notices(number).length),
      delays.filter(({ text }) => /quota/.test(text)).length,
    ]).toEqual([[2, 2, 2], 2]);
  });

  test("S-65 a Pod that cannot be scheduled shows why; a stop removes it, and so does pruning", async () => {
    const config = { node_selector: "pool=absent", report_after_seconds: 1 };
    const stage = await setPodStage({ config });
    const { repo, namespace } = stage;
    await stage.start();
    for (const title of ["Stopped", "Forgotten"]) repo.openIssue("maintainer", title);
    await until("both to wait", () => stage.tickets().filter(({ assignment }) => assignment?.delay).length === 2);
    const [status, shown] = [await stage.cli("status"), await stage.cli("show", "1")];
    expect([status.code === 0, status.output, shown.output]).toEqual([
      false,
      expect.stringContaining("Unschedulable"),
      expect.stringMatching(/Unschedulable.*node affinity/s),
    ]);
    repo.comment("maintainer", 1, "/stop");
    const left = async () =>
      [...(await namespace.pods()), ...(await namespace.secrets())].map(
        ({ metadata }) => metadata.labels["superagent/issue"],
      );
    await expect.poll(left).toEqual(["2", "2"]);
    await stage.cli("stop");
    await run(provider, ["prune", "--namespace", namespace.name, "--keep-seconds", "0"], {
      env: { KUBECONFIG: kubeconfig },
    });
    await expect.poll(left).toEqual([]);
  });
});
