/** Reads the token counts and any error out of a model's reply as it passes, keeping no more than one event of it. */
import { createParser } from "eventsource-parser";
import { type Api, asObject, type Json } from "./calls.ts";

/** `input` includes the tokens that were read from the cache and written to it. */
export interface Tokens {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
}

/** The last event of a Responses stream repeats the whole answer, which is far shorter than this. */
const MAX_EVENT_LENGTH = 4_000_000;
const CHARACTERS_PER_TOKEN = 4;

function count(value: unknown): number {
  return typeof value === "number" && value > 0 ? value : 0;
}

function tokensIn(api: Api, usage: Json): Tokens {
  if (api === "messages") {
    const cacheRead = count(usage.cache_read_input_tokens);
    const cacheWrite = count(usage.cache_creation_input_tokens);
    return {
      input: count(usage.input_tokens) + cacheRead + cacheWrite,
      cacheRead,
      cacheWrite,
      output: count(usage.output_tokens),
    };
  }
  if (api === "gemini") {
    const output = count(usage.candidatesTokenCount) + count(usage.thoughtsTokenCount);
    return {
      input: count(usage.promptTokenCount),
      cacheRead: count(usage.cachedContentTokenCount),
      cacheWrite: 0,
      output,
    };
  }
  const details = asObject(usage.prompt_tokens_details ?? usage.input_tokens_details);
  return {
    input: count(usage.prompt_tokens ?? usage.input_tokens),
    cacheRead: count(details.cached_tokens),
    cacheWrite: count(details.cache_write_tokens),
    output: count(usage.completion_tokens ?? usage.output_tokens),
  };
}

export class ReplyReader {
  /** What the provider said in an error event, after it had answered 200. */
  error: string | undefined;
  private tokens: Tokens | undefined;
  private events = 0;
  private body = "";
  private isSkipping = false;
  private readonly parser = createParser({
    maxBufferSize: MAX_EVENT_LENGTH,
    onEvent: ({ data }) => this.read(data),
    onError: ({ type }) => {
      this.isSkipping ||= type === "max-buffer-size-exceeded";
    },
  });

  constructor(
    private readonly api: Api,
    private readonly isStream: boolean,
  ) {}

  feed(text: string): void {
    if (!this.isStream) {
      if (this.body.length < MAX_EVENT_LENGTH) this.body += text;
      return;
    }
    // The parser stops at an event that is too long. The rest of that one is then no valid line, and is ignored.
    if (this.isSkipping) this.parser.reset();
    this.isSkipping = false;
    this.parser.feed(text);
  }

  /**
   * A reply that is cut off lacks its counts, but is charged all the same. It is then estimated: the input from the
   * request's length, and the output as one token for each event.
   */
  finish(requestLength: number, isWhole: boolean): Tokens {
    if (!this.isStream) this.read(this.body);
    if (this.tokens && isWhole) return this.tokens;
    const input = this.error ? 0 : Math.ceil(requestLength / CHARACTERS_PER_TOKEN);
    const tokens = this.tokens ?? { input, cacheRead: 0, cacheWrite: 0, output: 0 };
    return { ...tokens, output: Math.max(tokens.output, this.error ? 0 : this.events) };
  }

  private read(data: string): void {
    this.events++;
    if (!data.includes('"usage') && !data.includes('"error"')) return;
    let parsed: unknown;
    try {
      parsed = JSON.parse(data);
    } catch {
      return;
    }
    // Without `alt=sse`, Gemini streams one JSON array.
    for (const event of [parsed].flat().map(asObject)) {
      const inner = asObject(event.response ?? event.message);
      const usage = event.usage ?? event.usageMetadata ?? inner.usage;
      const error = event.error ?? inner.error ?? (event.type === "error" ? event : undefined);
      if (error) this.error = JSON.stringify(error);
      if (usage) this.add(tokensIn(this.api, asObject(usage)));
    }
  }

  /** Counts are running totals, and Anthropic gives the input's in the first event and the output's in the last. */
  private add(tokens: Tokens): void {
    const larger = (name: keyof Tokens) => Math.max(tokens[name], this.tokens?.[name] ?? 0);
    this.tokens = {
      input: larger("input"),
      cacheRead: larger("cacheRead"),
      cacheWrite: larger("cacheWrite"),
      output: larger("output"),
    };
  }
}
