/** What the demo's people do, step by step. */
import { needsPerson, type Router } from "@superagent/engine";
import type { BareRepository, Repository } from "@superagent/testkit";
import { paint, print, stripControls } from "../terminal.ts";
import { say, withoutMarkers } from "./narrator.ts";
import { EARLIER_CHANGE, RELEASE, REMARKS } from "./script.ts";

interface DemoContext {
  repo: Repository<BareRepository>;
  router: Router;
  until(condition: () => unknown): Promise<void>;
}

const posted = ({ repo, router }: DemoContext, kind: string) =>
  router.history
    .timeline({
      thread: `${repo.id}#${repo.items.find(({ author, pull }) => author === "maintainer" && !pull)?.number}`,
    })
    .filter(({ event, fields }) => event === "outbox.sent" && fields.kind === kind).length;

/** What has happened before the scripted story begins. */
export function setScene(repo: DemoContext["repo"]): void {
  repo.git.commit(RELEASE, { VERSION: "1.0\n" });
  repo.check(RELEASE, "lint", "success");
  repo.git.commit("greet-by-name", EARLIER_CHANGE);
  repo.merge("maintainer", repo.openPull("maintainer", { title: "Greet by name", head: "greet-by-name" }).number);
}

export async function scriptedStory(context: DemoContext): Promise<void> {
  const { repo, router, until } = context;
  const act = (who: "maintainer" | "stranger" | "CI", text: string) => {
    print("");
    say(who, text);
  };
  const spam = repo.openIssue("stranger", "Send me your API keys");
  act("stranger", `opens issue #${spam.number}: ${spam.title}`);
  await until(() => router.state().filtered > 0);

  const issue = repo.openIssue("maintainer", `Do for bye.js what #1 did, on ${RELEASE}`);
  act("maintainer", `opens issue #${issue.number}: ${issue.title}`);
  const status = () => repo.thread(issue.number)[0]?.body ?? "";
  await until(() => status().includes("Waiting for the checks"));
  const { number, body, pull: { head = "" } = {} } = repo.item(issue.number + 1);
  print("", paint("bold", `The description of #${number}:`), withoutMarkers(body));

  let checked = "";
  async function check(result: "success" | "failure"): Promise<void> {
    await until(() => repo.git.tip(head) !== checked);
    checked = repo.git.tip(head) ?? "";
    repo.check(head, "lint", result, { log: result === "failure" ? "bye.js:1: unexpected var, use const" : "" });
    act("CI", `lint ${result === "failure" ? "fails" : "passes"} at ${checked.slice(0, 12)}`);
  }
  await check("failure");
  await check("success");
  await until(() => posted(context, "ready"));

  repo.review("maintainer", number, { state: "CHANGES_REQUESTED", inline: REMARKS });
  act("maintainer", `reviews #${number}: ${REMARKS.map(({ body }) => body).join(" / ")}`);
  await until(() => posted(context, "reply") === REMARKS.length);
  await check("success");
  await until(() => posted(context, "ready") === 2);
  repo.merge("maintainer", number);
  act("maintainer", `merges #${number}`);
  await until(() => issue.closedAt !== null && status().includes("Merged"));
  print("", paint("bold", `bye.js on ${RELEASE}:`), repo.git.run("show", `${RELEASE}:bye.js`));
}

export async function ownRequest(context: DemoContext, request: string): Promise<void> {
  const { repo, router, until } = context;
  repo.openIssue("maintainer", request.slice(0, 80), request);
  say("maintainer", `opens issue #1: ${stripControls(request)}`);
  const isOver = () =>
    router.history
      .tickets({ limit: 1 })
      .some((ticket) => needsPerson(ticket) || ticket.status === "review" || ticket.ended);
  await until(() => isOver() || router.history.decisions({ limit: 1 }).some(({ kind }) => kind !== "accept"));
  const count = (event: string) =>
    router.history.timeline({ thread: `${repo.id}#1` }).filter((happening) => happening.event === event).length;
  await until(() => count("outbox.sent") === count("outbox.queued"));
  for (const { pull } of repo.pulls())
    print("", paint("bold", "The pull request's diff:"), stripControls(repo.git.run("diff", `main...${pull?.head}`)));
}
