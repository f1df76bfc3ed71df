import * as z from "zod";
import type { Tokens } from "./reply.ts";

const dollars = z.number().nonnegative();
export const priceSchema = z.object({
  input: dollars,
  output: dollars,
  cacheRead: dollars.optional(),
  cacheWrite: dollars.optional(),
});
/** US dollars for a million tokens. Cached tokens cost as much as other input unless they have a price of their own. */
export type Price = z.infer<typeof priceSchema>;

export function costAt(price: Price, { input, cacheRead, cacheWrite, output }: Tokens): number {
  const uncached = Math.max(0, input - cacheRead - cacheWrite);
  const cached = cacheRead * (price.cacheRead ?? price.input) + cacheWrite * (price.cacheWrite ?? price.input);
  return (uncached * price.input + cached + output * price.output) / 1e6;
}

/** From the price list that this release was built with; null for a model that it lacks. Nothing is fetched. */
export async function listedCost(model: string, providerApiUrl: string, tokens: Tokens): Promise<number | null> {
  const { calcPrice } = await import("@pydantic/genai-prices");
  const usage = {
    // The list refuses counts in which a part is larger than the whole.
    input_tokens: Math.max(tokens.input, tokens.cacheRead + tokens.cacheWrite),
    cache_read_tokens: tokens.cacheRead,
    cache_write_tokens: tokens.cacheWrite,
    output_tokens: tokens.output,
  };
  // At an address that the list does not know, such as a company's own proxy, the model's maker sets the price.
  const price = calcPrice(usage, model, { providerApiUrl }) ?? calcPrice(usage, model.replace(/^.*\//, ""));
  return price?.total_price ?? null;
}
