/** What the streams of the in-process SDKs have in common: a turn, its tool calls, and their approvals. */
import { budgetOf } from "../stream/actions.ts";
import type { Events, TurnEnding } from "../stream/events.ts";
import { amount, fields, phrase, stringify } from "../stream/json.ts";
import { makeOperations, type OperationEnd } from "../stream/operations.ts";

export interface SdkTurn {
  /** A request to the model begins. The host has by then answered whatever was asked. */
  readonly begin: () => Events;
  readonly called: (id: string, tool: string, input: unknown) => Events;
  readonly returned: (id: string, result: unknown, how: OperationEnd) => Events;
  /** The call waits for approval, under its own id. */
  readonly asked: (id: string, tool: string, input: unknown) => Events;
  readonly settled: (id: string) => Events;
  /** Does nothing unless a turn is open. */
  readonly end: (ending: TurnEnding) => Events;
}

export const activity: Events = [{ type: "activity" }];

/** Both SDKs count cached tokens in `inputTokens`. */
export const usageIn = (usage: unknown): Events => {
  const { inputTokens, outputTokens } = fields(usage);
  const tokens = (amount(inputTokens) ?? 0) + (amount(outputTokens) ?? 0);
  return tokens > 0 ? [{ type: "usage", tokens }] : [];
};

export const makeSdkTurn = (): SdkTurn => {
  const operations = makeOperations();
  const calls = new Map<string, { readonly tool: string; readonly input: unknown }>();
  const questions = new Set<string>();
  let open = false;

  const settled: SdkTurn["settled"] = (id) => (questions.delete(id) ? [{ type: "question_settled", id }] : []);

  return {
    begin: () => {
      const started: Events = open ? [] : [{ type: "turn_started" }];
      open = true;
      return [...started, ...[...questions].flatMap(settled)];
    },
    called: (id, tool, input) => {
      calls.set(id, { tool, input });
      return operations.start(id, tool, { budgetMs: budgetOf(tool, input), detail: stringify(input) });
    },
    returned: (id, result, how) => {
      const call = calls.get(id);
      calls.delete(id);
      return [...settled(id), ...(call ? operations.end(id, { ...call, result }, how) : activity)];
    },
    asked: (id, tool, input) => {
      if (questions.has(id)) return [];
      questions.add(id);
      return [{ type: "question", id, text: phrase(`${tool}:`, stringify(input)) }];
    },
    settled,
    end: (ending) => {
      if (!open) return [];
      open = false;
      // An approval ends the stream, and its call runs at the start of the next with no event of its own.
      const waits = (id: string): boolean => ending.status === "completed" && questions.has(id);
      const dropped = [...questions].filter((id) => !waits(id)).flatMap(settled);
      for (const id of calls.keys()) if (!waits(id)) calls.delete(id);
      return [...dropped, ...operations.endAll(waits), { type: "turn_ended", ending }];
    },
  };
};
