/** The built router with real pi, on real Gitea. */
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFailed, onTestFinished, test } from "vitest";
import { until } from "../support/cleanup.ts";
import { describeWith } from "../support/needs.ts";
import { commit, ready, run, setStage } from "../support/stage.ts";
import { storyCues } from "../support/story.ts";
import { needs } from "../support/tools.ts";

const NO_GITHUB = {
  GITHUB_REPO: undefined,
  GITHUB_API_URL: undefined,
  GITHUB_TOKEN_FILE: undefined,
  GITHUB_SELF: undefined,
};

export function describeRouter(server) {
  async function onGitea(repo, { settings = NO_GITHUB, ...options } = {}) {
    const stage = await setStage(options);
    const [token, tokenFile] = [await server().token("robot"), join(stage.directory, "gitea-token")];
    writeFileSync(tokenFile, token);
    stage.configure({
      GITEA_URL: server().url,
      GITEA_REPO: repo.name,
      GITEA_TOKEN_FILE: tokenFile,
      GITEA_SELF: "robot",
      ...settings,
    });
    let log = "";
    onTestFinished(() => {
      server().cuts = () => false;
    });
    onTestFailed(() => console.log(log));
    const notice = (number, pattern) =>
      until(
        () => `a notice like ${pattern}:\n${stage.log()}`,
        async () => {
          log = stage.log().slice(-8000);
          return (await repo.notices(number)).find((text) => pattern.test(text));
        },
        { interval: 200 },
      );
    return { stage, notice, token, tokenFile };
  }

  describeWith(needs.agents, "the router", () => {
    test("S-18 S-25 S-35 S-99 from issue to merge with pi, through kill -9 at each step, lost replies and a restart of Gitea", {
      timeout: 400_000,
    }, async () => {
      const gitea = server();
      const repo = await gitea.createRepository();
      const { stage, notice } = await onGitea(repo, { agent: "pi", cues: storyCues });
      const toGitHub = stage.github.record();
      const lost = [];
      gitea.cuts = (request) =>
        /^POST .*\/(comments|pulls|reviews)$/.test(request) && lost.push(request.split("/").at(-1));
      async function killRouter() {
        await stage.kill();
        expect([0, 2]).toContain((await stage.cli("start")).code);
      }
      await stage.start();

      await repo.openIssue("maintainer", "Add a greeting", "Put it in GREETING.md.");
      await killRouter();
      await notice(1, /In which language/);
      await killRouter();
      await repo.comment("reader", 1, "Shout it.");
      await repo.comment("maintainer", 1, "In English.");
      await killRouter();
      await notice(1, /Ready for review/);
      await killRouter();
      await repo.review("maintainer", 2, { comments: [{ path: "GREETING.md", new_position: 1, body: "Shout it." }] });
      await gitea.kill();
      await killRouter();
      await gitea.start();
      await notice(2, /It shouts now/);
      await killRouter();
      await repo.merge(2);
      await killRouter();
      await notice(1, /is merged/);
      await expect
        .poll(() => stage.read((store) => store.effects().filter(({ effect }) => effect.type === "post")))
        .toEqual([]);
      await expect.poll(async () => (await repo.notices(1))[0]).toMatch(/merged/i);
      if (process.env.TEST_SCREENSHOTS)
        await gitea.photograph(repo, ["issues/1", "pulls/2", "pulls/2/files"], process.env.TEST_SCREENSHOTS);

      expect((await repo.notices(1)).slice(1)).toEqual([
        "In which language?\n\nAnswer in a comment, and I will carry on.",
        `Added the greeting.\n\nReady for review: ${repo.url}/pulls/2`,
        `${repo.url}/pulls/2 is merged, so I am done here.`,
      ]);
      expect(await repo.notices(2)).toEqual(["It shouts now.\n\nReady for another look."]);
      expect(await repo.get("/pulls?state=all")).toMatchObject([
        { title: "Add a greeting file", body: expect.stringMatching(/One line.\n\nCloses #1$/) },
      ]);
      expect(new Set(lost)).toEqual(new Set(["comments", "pulls", "reviews"]));
      expect([
        gitea.git(repo, "show", "main:GREETING.md"),
        gitea.git(repo, "log", "--format=%an", "--", "GREETING.md"),
      ]).toEqual(["HELLO", "robot\nrobot"]);
      expect(stage.tickets()).toMatchObject([{ ended: "merged" }]);
      const heard = stage.conversation();
      expect(["In English.", "Shout it.", '"GREETING.md", line 1'].map((text) => heard.split(text).length - 1)).toEqual(
        [1, 1, 1],
      );
      expect(toGitHub).toEqual([]);
    });

    test("S-25 S-32 S-97 beside GitHub under one name: a workflow, a protected branch and a force-push", async () => {
      const gitea = server();
      const repo = await gitea.createRepository({ name: "widgets" });
      const workflow = {
        bash: "mkdir -p .gitea/workflows && echo x > .gitea/workflows/ci.yml && git add -A && git commit -qm CI",
      };
      const cues = [
        [/Once more/, commit("c.txt", "c"), ready("Added c.")],
        [/Try again/, ready("Added a and b.")],
        [
          /ALLOW_WORKFLOWS/,
          { bash: "git reset -q --hard HEAD~" },
          commit("a.txt", "a"),
          commit("b.txt", "b"),
          ready("Added a and b."),
        ],
        [/On Gitea/, workflow, ready("Added CI.")],
        [/On GitHub/, ready("Nothing to do on GitHub.")],
      ];
      const { stage, notice, token } = await onGitea(repo, { agent: "pi", cues, settings: {} });
      const toGitHub = stage.github.record();
      await repo.api("maintainer", "POST", "/branch_protections", { rule_name: "superagent/*" });
      await stage.start();
      stage.repo.openIssue("maintainer", "On GitHub");
      await repo.openIssue("maintainer", "WIP: [wip] On Gitea");
      await Promise.all([
        stage.notice(1, /Nothing to do on GitHub/),
        notice(1, /Gitea refused the push.*protected branch/s),
      ]);
      expect(stage.conversation("On Gitea")).toContain("The commits change .gitea/workflows/ci.yml");

      await repo.api("maintainer", "DELETE", `/branch_protections/${encodeURIComponent("superagent/*")}`);
      await repo.comment("maintainer", 1, "Try again");
      await notice(1, /Ready for review/);
      const pull = await repo.get("/pulls/2");
      expect(pull).toMatchObject({ title: "On Gitea", draft: false });
      const { ref } = pull.head;
      const remote = `${repo.url.replace("//", `//maintainer:${await gitea.token("maintainer")}@`)}.git`;
      const rewind = `git clone -q ${remote} person && cd person && git push -qf origin origin/${ref}~:refs/heads/${ref}`;
      expect(await run("sh", ["-c", rewind], { cwd: stage.directory, env: stage.env })).toMatchObject({ code: 0 });
      await repo.comment("maintainer", 2, "Once more");
      await notice(2, /Added c/);
      expect(gitea.git(repo, "ls-tree", "--name-only", ref).split("\n")).toEqual(["README.md", "a.txt", "c.txt"]);

      expect((await stage.cli("show", "acme/widgets#1")).stderr).toContain(`${repo.url}/issues/1`);
      expect((await stage.cli("show", `${repo.url}/issues/1`)).stdout).toContain("On Gitea");
      const forms = (secret) => [`token ${secret}`, `Bearer ${secret}`, `Basic ${btoa(`x-access-token:${secret}`)}`];
      expect(
        [token, stage.token].map((secret) => forms(secret).some((form) => gitea.authorizations.has(form))),
      ).toEqual([true, false]);
      // The stand-in answers 401 to a token that it does not know.
      expect(toGitHub.filter(({ status }) => status === 401)).toEqual([]);
    });

    test("S-82 S-91 S-92 a plan's steps go in order, each as a draft until its checks pass, and all name Gitea", async () => {
      const repo = await server().createRepository();
      await repo.write(".superagent.toml", 'draft = true\nverify = "test -f TABLE.md"\n');
      const steps = [
        { title: "Add the table", body: "In TABLE.md." },
        { title: "Add the form", body: "In FORM.md.", after: [1] },
      ];
      const { stage, notice } = await onGitea(repo, {
        cues: [
          [/Do step 1,/, commit("TABLE.md", "table"), ready("The table is there.")],
          [/Do step 2,/, commit("FORM.md", "form"), ready("The form is there.")],
          [/Add settings/, { report: { status: "planned", summary: "In two parts.", steps } }],
        ],
      });
      const pass = (sha) => repo.api("maintainer", "POST", `/statuses/${sha}`, { context: "unit", state: "success" });
      await pass((await repo.get("/branches/main")).commit.id);
      await stage.start();
      await repo.openIssue("maintainer", "Add settings");
      await notice(1, /In two parts/);
      let openings = 0;
      server().cuts = (request) => /^POST .*\/issues$/.test(request) && ++openings === 2;
      await repo.comment("maintainer", 1, "/approve");

      for (const [issue, number] of [
        [2, 4],
        [3, 5],
      ]) {
        const pull = () => repo.get(`/pulls/${number}`);
        await until("a pull request", () => pull().catch(() => false), { interval: 200 });
        await notice(issue, /Waiting for the checks/);
        const { title, head, body } = await pull();
        expect([title, body]).toEqual([expect.stringMatching(/^WIP: /), expect.stringContaining(`Closes #${issue}`)]);
        expect(stage.conversation("Do step 2,") !== "").toBe(issue === 3);
        await pass(head.sha);
        await notice(issue, /Ready for review/);
        expect(await pull()).toMatchObject({ title: title.replace("WIP: ", ""), draft: false });
        await repo.merge(number);
      }
      await notice(1, /Every step is done/);
      await until("the parent's close", async () => (await repo.get("/issues/1")).state === "closed", {
        interval: 200,
      });

      expect([openings, (await repo.get("/issues?state=all&type=issues")).length]).toEqual([2, 3]);
      expect((await repo.get("/issues/3/dependencies")).map(({ number }) => number)).toEqual([2]);
      expect(stage.tickets().map(({ ended }) => ended)).toEqual(["completed", "merged", "merged"]);
      const prompts = JSON.stringify(stage.model.requests);
      expect(prompts).toMatch(/takes its work from Gitea.*a ticket from Gitea/);
      const notices = (await Promise.all([1, 2, 3, 4, 5].map(repo.notices))).join();
      expect(prompts + notices).not.toContain("GitHub");
      expect(await (await stage.api(`ticket?id=${stage.ticket().id}`)).text()).toContain('"forge":"Gitea"');
    });

    test("S-2 S-9 S-29 S-95 with pi: a label, an attachment, another thread, pages of unheard comments, and a conflict", async () => {
      const repo = await server().createRepository();
      const merge = { bash: "git merge -X ours --no-edit origin/main" };
      const cues = [
        [/conflicts with its base/, merge, ready("Resolved.")],
        [/The last word/, commit("a.txt", "ours"), ready("Added a.")],
        [
          /See the log/,
          { call: "read_thread", input: { number: 1 } },
          { report: { status: "blocked", summary: "Which?" } },
        ],
      ];
      const { stage, notice } = await onGitea(repo, { agent: "pi", cues, settings: { ...NO_GITHUB, LABEL: "agent" } });
      await repo.api("maintainer", "POST", "/labels", { name: "agent", color: "#ffffff" });
      await repo.openIssue("maintainer", "An old thread", "Its old words.");
      await repo.api("maintainer", "PATCH", "", { private: false });
      await stage.start();
      await repo.openIssue("stranger", "Unasked");
      await repo.openIssue("reader", "See the log");
      const form = new FormData();
      form.set("attachment", new Blob(["It broke."]), "build.log");
      const { browser_download_url: url } = await repo.api("maintainer", "POST", "/issues/3/assets", form);
      await repo.api("maintainer", "POST", "/issues/3/labels", { labels: ["agent"] });
      await notice(3, /Which/);
      expect(stage.conversation()).toContain("Its old words.");

      // So that one poll finds more than a page.
      await stage.cli("stop");
      for (let count = 0; count < 12; count++) await repo.comment(count % 2 ? "stranger" : "reader", 3, "Unheard");
      await repo.comment("maintainer", 3, `The last word: [build.log](${url})`);
      await stage.start();
      await notice(3, /Ready for review/);
      expect(stage.conversation().replaceAll(url, "")).toMatch(/\/\S*build\.log/);
      await repo.write("a.txt", "theirs\n");
      await notice(4, /Resolved/);

      expect(server().git(repo, "merge-base", "main", stage.ticket().branch)).toBe(
        server().git(repo, "rev-parse", "main"),
      );
      expect(JSON.stringify(stage.model.requests)).not.toMatch(/Unheard|Unasked/);
      expect([stage.tickets().length, await repo.notices(2)]).toEqual([1, []]);
    });

    test("S-97 init knows a Gitea remote, doctor passes, and a signed webhook wakes the poll", async () => {
      const repo = await server().createRepository();
      const { stage, notice, tokenFile } = await onGitea(repo, {
        agent: "pi",
        cues: [[/A question/, ready("An answer.")]],
      });
      const config = join(stage.state, "config.env");
      rmSync(config);
      await run("sh", ["-c", `git init -q && git remote add origin ${repo.url}.git`], { cwd: stage.directory });
      expect((await stage.cli("init")).stderr).toMatch(/is a Gitea server.*write:repository.*--token-file/s);
      expect((await stage.cli("init", "--token-file", tokenFile)).stdout).toMatch(`${repo.name}, as robot`);
      const second = await server().createRepository();
      expect(await stage.cli("init", second.name)).toMatchObject({ code: 0 });
      expect(readFileSync(config, "utf8")).toContain(`\nPI_SUPERAGENT_GITEA_REPO=${repo.name},${second.name}\n`);

      const secret = join(stage.directory, "secret");
      writeFileSync(secret, "dummy-webhook-secret");
      const settings = {
        WEBHOOK_PORT: 0,
        WEBHOOK_SECRET_FILE: secret,
        TICK_MS: 3_600_000,
        PANEL_PORT: 0,
        WORKERS: "headless",
        SANDBOX: needs.sandbox.present ? "on" : "off",
      };
      for (const [name, value] of Object.entries(settings)) stage.env[`PI_SUPERAGENT_${name}`] = String(value);
      expect(await stage.cli("doctor")).toMatchObject({
        code: 0,
        stdout: expect.stringMatching(/Gitea.*signed in as robot/),
      });
      await stage.start();
      const hook = {
        url: `http://127.0.0.1:${/webhooks\.listening port=(\d+)/.exec(stage.log())[1]}`,
        content_type: "json",
        secret: "dummy-webhook-secret",
      };
      await repo.api("maintainer", "POST", "/hooks", { type: "gitea", active: true, events: ["issues"], config: hook });
      await repo.openIssue("maintainer", "A question");
      // The account may be a person's, since GITEA_SELF is not set.
      expect(await notice(1, /An answer/)).toContain("on this account");
    });
  });
}
