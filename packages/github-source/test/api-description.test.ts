/** Against GitHub's own description of its API, and its own examples. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import addFormats from "ajv-formats";
import { expect, test } from "vitest";
import { start } from "../../../test/rules/start.ts";
import { describeWith } from "../../../test/support/needs.ts";
import { needs, tools } from "../../../test/support/tools.ts";
import * as forge from "../../forge/src/index.ts";
import { GitHubRepo } from "../src/api/repo.ts";
import * as githubShapes from "../src/api/shapes.ts";

const { Admission, EventReader, resolveAll } = forge;

import { OUTCOMES } from "../../forge/src/checks/outcomes.ts";

const shapes = { ...forge, ...githubShapes };
const load = (name, reviver) => JSON.parse(readFileSync(join(tools, name), "utf8"), reviver);

/** Takes an example all the way to a trigger, as a poll would. */
async function triggerFrom(kind, example) {
  const issue = shapes.issueShape.parse(
    kind === "issue"
      ? example
      : {
          number: 1,
          title: "",
          html_url: "",
          comments: 0,
          created_at: "2027-01-01T00:00:00Z",
          updated_at: "2027-01-01T00:00:00Z",
        },
  );
  const inline = kind === "inline" ? [shapes.listedInlineCommentShape.parse(example)] : [];
  const repo = Object.assign(Object.create(GitHubRepo.prototype), {
    info: { id: 1, full_name: "a/b", html_url: "https://github.test/a/b" },
    forge: { attachmentPaths: /^$/ },
    client: { list: async () => inline, get: async () => inline[0] },
  });
  const admission = Object.assign(new Admission({ mention: null }, { router: "robot" }), {
    whyNotHeard: async () => null,
  });
  const reader = new EventReader(repo, admission);
  reader.cacheIssue({ ...issue, pull_request: null });
  const review = () => ({
    body: "",
    state: "commented",
    ...(kind === "review" && shapes.reviewShape.parse(example)),
    submitted_at: 1,
  });
  const found =
    kind === "issue"
      ? reader.opened({ ...issue, pull_request: null })
      : kind === "comment"
        ? reader.comment(1, shapes.listedCommentShape.parse(example))
        : reader.review(1, review());
  const { facts, error } = await resolveAll(found);
  if (error) throw error;
  return facts[0]?.trigger;
}

describeWith(needs.githubData, "GitHub's own data", () => {
  test("the source reads every issue, comment and review example of the API and of its webhooks", async () => {
    const { paths, components } = load("openapi.json");
    const KINDS = {
      issue: "issue",
      "issue-comment": "comment",
      "pull-request-review": "review",
      "pull-request-review-comment": "inline",
      "review-comment": "inline",
    };
    const examples = [];
    for (const { responses = {} } of Object.values(paths).flatMap(Object.values)) {
      for (const { schema, examples: given = {} } of Object.values(responses).flatMap(
        (response) => response.content?.["application/json"] ?? [],
      )) {
        const kind = KINDS[(schema?.items ?? schema)?.$ref?.split("/").at(-1)];
        const resolve = (one) => (one.$ref ? components.examples[one.$ref.split("/").at(-1)].value : one);
        const values = Object.values(given).flatMap((one) => resolve(one.value ?? one));
        if (kind) examples.push(...values.map((value) => [kind, value]));
      }
    }
    for (const { name, examples: payloads } of load("webhooks.json")) {
      for (const { issue, comment, review } of payloads) {
        if (issue) examples.push(["issue", issue]);
        if (review && name === "pull_request_review") examples.push(["review", review]);
        if (comment && /^(issue|pull_request_review)_comment$/.test(name))
          examples.push([name === "issue_comment" ? "comment" : "inline", comment]);
      }
    }
    const counts = {};
    for (const [kind, example] of examples) {
      const trigger = await triggerFrom(kind, example);
      const asksNothing =
        kind === "review" &&
        (/pending/i.test(example.state) || (!example.body && !/approved|changes/i.test(example.state)));
      expect({ example, isRead: Boolean(trigger) }).toEqual({ example, isRead: !asksNothing });
      counts[kind] = (counts[kind] ?? 0) + 1;
    }
    expect(Object.values(counts).map((count) => count >= 8)).toEqual([true, true, true, true]);
  });

  test("S-29 every status and conclusion in the API's description has a meaning", () => {
    const { schemas } = load("openapi.json").components;
    const values = ["check-run", "check-suite", "job"].flatMap((name) =>
      ["status", "conclusion"].flatMap((field) => schemas[name].properties[field].enum),
    );
    expect(new Set(values).size).toBeGreaterThanOrEqual(15);
    expect(values.filter((value) => value !== null && !(value in OUTCOMES))).toEqual([]);
  });

  test("the router's requests and the stand-in's replies fit the API's description", async () => {
    // OpenAPI 3.0 allows `nullable` with no type, and JSON Schema does not.
    const { paths, components } = load("openapi.json", (_, value) =>
      value?.nullable === true && (!value.type || value.enum)
        ? { anyOf: [{ type: "null" }, { ...value, nullable: undefined }] }
        : value,
    );
    const ajv = addFormats(
      new Ajv({ strict: false, coerceTypes: false, logger: false, validateSchema: false, inlineRefs: false }),
    );
    ajv.addSchema({ components }, "github");
    const problems = (schema, value) =>
      ajv.validate(JSON.parse(JSON.stringify(schema).replaceAll('"#/', '"github#/')), value) ? "" : ajv.errorsText();
    const follow = (item) =>
      item.$ref
        ? item.$ref
            .split("/")
            .slice(2)
            .reduce((part, name) => part[name], components)
        : item;

    let exchanges;
    const world = await start({}, (world) => {
      exchanges = world.github.record();
      world.repo.git.tips.set("main", "b".repeat(40));
      world.options.source = { auth: world.github.createApp("helper"), self: undefined };
    });
    // Signing in as an App takes real time.
    await expect.poll(() => world.router.feeds()[0].polledAt).not.toBeNull();
    const { repo } = world;
    const { issue, pull, branch } = await world.toReview();
    await world.source.image(world.github.attach(Buffer.from("image")), new AbortController().signal);
    for (const text of ["Any news?", "Well?"]) {
      repo.comment("stranger", issue, text);
      await world.pass(70);
    }
    repo.review("maintainer", pull, { inline: [{ path: "a.js", line: 1, body: "Why?" }] });
    repo.reply("maintainer", repo.thread(pull)[0], "Well?");
    repo.check(branch, "unit", "failure", { annotations: [{ message: "Wrong." }] });
    repo.workflowRun(branch, "broken", "startup_failure");
    repo.check(branch, "deploy", "success", { kind: "status" });
    await world.pass();
    world.worker.read();
    world.worker.report("ready", "Because.", { title: "A new title" });
    await world.pass(70);
    repo.merge("maintainer", pull);
    await world.source.cloneToken(repo.name);
    await world.source.diagnose(repo.name, "a/b", new AbortController().signal);
    await world.pass();
    // A fine-grained token reads jobs in place of check runs.
    world.token = world.github.token("robot", { kind: "fine-grained" });
    world.options.source = {};
    await world.restart();
    repo.check((await world.toReview()).branch, "unit", "failure");
    await world.pass();

    const templates = Object.keys(paths).sort((a, b) => a.split("{").length - b.split("{").length);
    const checked = new Set();
    // The description covers REST only.
    const described = exchanges.filter(({ status, path }) => status !== 304 && status !== 403 && path !== "/graphql");
    for (const { method, path, status, input, output } of described) {
      const { pathname, searchParams } = new URL(path, "https://github.test");
      const template = templates.find((one) =>
        new RegExp(`^${one.replace("git/ref/{ref}", "git/ref/.+").replace(/\{.*?\}/g, "[^/]+")}$`).test(pathname),
      );
      const { parameters = [], requestBody, responses } = paths[template][method.toLowerCase()];
      const unknown = [...searchParams].filter(
        ([name, value]) =>
          !parameters.map(follow).some((one) => one.name === name && (one.schema.enum?.includes(value) ?? true)),
      );
      const [asked, answered] = [requestBody, follow(responses[status])].map(
        (part) => part?.content?.["application/json"]?.schema ?? {},
      );
      const found = {
        template,
        unknown,
        request: problems(asked, input),
        reply: problems(answered, JSON.parse(JSON.stringify(output ?? null))),
      };
      expect(found).toEqual({ template, unknown: [], request: "", reply: "" });
      checked.add(`${method} ${template}`);
    }
    expect(checked.size).toBeGreaterThanOrEqual(30);
    for (const end of ["/markdown", "/collaborators", "/runs", "/jobs", "/{job_id}", "/annotations", "/git/ref/{ref}"])
      expect([...checked].map((one) => `${one}\n`).join("")).toContain(`${end}\n`);
  });
});
