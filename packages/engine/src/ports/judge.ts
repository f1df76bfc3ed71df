import type { Trigger } from "../model/conversation.ts";
import type { Usage } from "../model/work.ts";

export interface JudgeQuestion {
  /** Standing instructions and the question, both complete. */
  system: string;
  prompt: string;
  /** Absent when the question only tries the model's login. */
  trigger?: Trigger;
}

export type JudgeAnswer = { usage?: Usage } & (
  | { kind: "accept" | "ignore"; reason: string }
  /** `error` covers nonsense and time-outs; `limited` is the model's usage limit. */
  | {
      kind: "login" | "limited" | "error";
      error: string;
      /** The model is overloaded or out of reach, so the question is asked again until it answers. */
      isPassing?: boolean;
    }
);

export interface Judge {
  /** One question in a fresh conversation. `parseVerdict` reads a model's reply. */
  ask(question: JudgeQuestion, signal: AbortSignal): Promise<JudgeAnswer>;
}
