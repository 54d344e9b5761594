import * as Data from "effect/Data";

export const failureCodes = ["invalid", "unauthorized", "forbidden", "not-found", "refused", "unavailable"] as const;

/** Why a use case did nothing. The message names the cause and what to do next. */
export class Failure extends Data.TaggedError("Failure")<{
  readonly code: (typeof failureCodes)[number];
  readonly message: string;
}> {}

export const fail = (code: Failure["code"], message: string): Failure => new Failure({ code, message });
