import { RetryLater } from "../../errors.ts";
import { loginQuestion } from "../../texts/judge-question.ts";
import type { Handler } from "./handler.ts";

export const probeLogin: Handler<"probeLogin"> = {
  part: "judge",
  async run(_, { judge, clock }, { signal }) {
    const answer = await judge.ask(loginQuestion, signal);
    if (answer.kind === "login") throw new RetryLater(answer.error, clock.now() + 60_000);
    return { type: "loginAccepted", usage: answer.usage };
  },
};
