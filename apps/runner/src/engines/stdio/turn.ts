/** The events and words that every engine's turns share. */
import type { EngineEvent, TurnEnding } from "@runwarden/runner-core";

export const receipt = (message: string, state: "accepted" | "consumed" | "dropped"): EngineEvent => ({
  type: "receipt",
  message,
  state,
});

export const turnEnded = (
  ending: TurnEnding,
  deniedTools: Iterable<string>,
  stillRunning: Iterable<string>,
): EngineEvent => ({
  type: "turn_ended",
  ending,
  deniedTools: [...new Set(deniedTools)],
  stillRunning: [...stillRunning],
});

export const usageLimit = (outcome: string, resetsAt: number | undefined): TurnEnding => ({
  status: "usage-limit",
  outcome,
  ...(resetsAt === undefined ? {} : { resetsAt }),
});

/** Why an allow is refused for a question that a yes does not answer. */
export const needsWords = {
  refused:
    "this question needs an answer in words, which allow does not give; deny it, then send the answer as a message",
};

export const denial = "The owner denied this request.";

/** Claude Code and ACP agents take a leading `/` as one of their own commands, such as `/clear`. */
export const asPlainText = (text: string): string => (/^\s*[/!]/.test(text) ? `Message:\n${text}` : text);
