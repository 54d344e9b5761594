/** Why a turn of Codex's failed. A cause that is not listed here is a plain failure. */
import { type TurnEnding, usageLimit } from "../stream/events.ts";
import { amount, epochSeconds, type Fields, fields, text } from "../stream/json.ts";

type Failure = Exclude<TurnEnding["status"], "completed" | "interrupted">;

/** Every plain `codexErrorInfo` in Codex's schema. */
const byKind = new Map<unknown, Failure>(
  Object.entries({
    contextWindowExceeded: "too-long",
    usageLimitExceeded: "usage-limit",
    rateLimitExceeded: "usage-limit",
    apiKeySpendLimitExceeded: "cannot-pay",
    projectSpendLimitExceeded: "cannot-pay",
    organizationSpendLimitExceeded: "cannot-pay",
    serverOverloaded: "overloaded",
    internalServerError: "overloaded",
    flexUnavailable: "overloaded",
    policyCapacityUnavailable: "overloaded",
    unauthorized: "signed-out",
    // The owner set this budget, so a new conversation must not renew it unasked.
    sessionBudgetExceeded: "failed",
    modelNotFound: "failed",
    inferenceHookDenied: "failed",
    cyberPolicy: "failed",
    bioPolicy: "failed",
    misalignmentPolicyViolation: "failed",
    tooManyDenials: "failed",
    badRequest: "failed",
    threadRollbackFailed: "failed",
    sandboxError: "failed",
  } satisfies Record<string, Failure>),
);

/** The failures of a connection carry the vendor's status. */
const byHttpStatus = new Map<unknown, Failure>([
  [401, "signed-out"],
  [402, "cannot-pay"],
  [429, "usage-limit"],
  ...[500, 502, 503, 504, 529].map((status) => [status, "overloaded"] as const),
]);

/**
 * Codex's own sentences. `codex exec` and codex-acp give nothing else, and only these tell a usage limit that resets
 * from one that never will.
 */
const bySentence: ReadonlyArray<readonly [opening: string, Failure]> = [
  ["Quota exceeded.", "cannot-pay"],
  ["To use Codex with your ChatGPT plan", "cannot-pay"],
  ["Your workspace is out of credits", "cannot-pay"],
  ["You hit your spend cap", "cannot-pay"],
  ["Your API key has reached its spend limit", "cannot-pay"],
  ["Your API project has reached its spend limit", "cannot-pay"],
  ["Your API organization has reached its spend limit", "cannot-pay"],
  ["unexpected status 402", "cannot-pay"],
  ["You’ve hit your usage limit", "usage-limit"],
  ["Selected model is at capacity", "overloaded"],
  ["We’re currently experiencing high demand", "overloaded"],
  ["Codex ran out of room", "too-long"],
  ["Missing environment variable", "signed-out"],
  ["unexpected status 401", "signed-out"],
];

/** Undefined when the error tells nothing that is known. */
export const causeIn = ({ message, codexErrorInfo: kind }: Fields): Failure | undefined =>
  bySentence.find(([opening]) => text(message)?.startsWith(opening))?.[1] ??
  byKind.get(kind) ??
  byHttpStatus.get(fields(Object.values(fields(kind))[0]).httpStatusCode);

export const failureOf = (error: Fields, resetsAt: number | undefined): TurnEnding => {
  const outcome = text(error.message) ?? "Codex gave no reason for the failure.";
  const status = causeIn(error) ?? "failed";
  return status === "usage-limit" ? usageLimit(outcome, resetsAt) : { status, outcome };
};

/** When the last of the exhausted windows resets. */
export const resetIn = (rateLimits: Fields): number | undefined => {
  const resets = [fields(rateLimits.primary), fields(rateLimits.secondary)]
    .filter((window) => (amount(window.usedPercent) ?? 0) >= 100)
    .map((window) => epochSeconds(window.resetsAt) ?? 0);
  return Math.max(0, ...resets) || undefined;
};
