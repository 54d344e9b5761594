/** The tokens and cost of each turn, from the `result` line that ends it. */
import type { Events } from "../stream/events.ts";
import { amount, type Fields, fields, isFields } from "../stream/json.ts";

interface Use {
  readonly tokens: number;
  readonly cost: number;
}

const sum = (records: ReadonlyArray<unknown>, keys: ReadonlyArray<string>): number =>
  records.flatMap((record) => keys.map((key) => amount(fields(record)[key]) ?? 0)).reduce((a, b) => a + b, 0);

const sumByModel = (byModel: unknown, keys: ReadonlyArray<string>): number => sum(Object.values(fields(byModel)), keys);

const modelTokens = ["inputTokens", "cacheReadInputTokens", "cacheCreationInputTokens", "outputTokens"];
const turnTokens = ["input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens", "output_tokens"];

/** Input, cached or not, and output, from the `usage` of a reply or of a turn. */
export const tokensIn = (usage: unknown): number => sum([usage], turnTokens);

/** A total that has fallen was reset, as by `/clear`. */
const growth = (total: number, before: number): number => (total < before ? total : total - before);

/**
 * `model_usage_since_last_result` is exact, but undocumented, and absent from 2.1.290 and older. The documented totals
 * cover the whole conversation, so a turn's use is their growth. After a resume the earlier total is not known, and
 * the first turn gets the share of the cost that its own tokens, which leave out sub-agents, have of all the tokens.
 */
export const makeUsageReader = (resumed: boolean): ((result: Fields) => Events) => {
  let before: Use | undefined = resumed ? undefined : { tokens: 0, cost: 0 };

  const useIn = (result: Fields, total: Use): Use => {
    const since = result.model_usage_since_last_result;
    if (isFields(since)) return { tokens: sumByModel(since, modelTokens), cost: sumByModel(since, ["costUSD"]) };
    const own = tokensIn(result.usage);
    if (before === undefined) return { tokens: own, cost: (total.cost * own) / Math.max(own, total.tokens, 1) };
    return { tokens: growth(total.tokens, before.tokens) || own, cost: growth(total.cost, before.cost) };
  };

  return (result) => {
    const total = { tokens: sumByModel(result.modelUsage, modelTokens), cost: amount(result.total_cost_usd) ?? 0 };
    const { tokens, cost } = useIn(result, total);
    // A result that reports a crash has zeroes for its totals.
    if (total.tokens + total.cost > 0) before = total;
    return tokens + cost > 0 ? [{ type: "usage", tokens, ...(cost > 0 && { cost }) }] : [];
  };
};
