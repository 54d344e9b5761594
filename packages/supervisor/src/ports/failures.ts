/**
 * Why a use case did nothing. Each kind has a tag of its own, for `Effect.catchTag`, and the `code` that HTTP and
 * `WardenError` give it. The message names the cause and what to do next.
 */
import * as Data from "effect/Data";

type Words = { readonly message: string };

/** The input is wrong, and would be wrong again. */
export class Invalid extends Data.TaggedError("Invalid")<Words> {
  readonly code = "invalid";
}

/** The token is missing, unknown, revoked or expired. */
export class Unauthorized extends Data.TaggedError("Unauthorized")<Words> {
  readonly code = "unauthorized";
}

/** The caller is known, and may not do this. */
export class Forbidden extends Data.TaggedError("Forbidden")<Words> {
  readonly code = "forbidden";
}

/** There is no such thing within the caller's reach. */
export class NotFound extends Data.TaggedError("NotFound")<Words> {
  readonly code = "not-found";
}

/** The request is sound, and the present state rules it out. */
export class Refused extends Data.TaggedError("Refused")<Words> {
  readonly code = "refused";
}

/** The store or another service did not answer. A write may still have been stored, so repeat it with its key. */
export class Unavailable extends Data.TaggedError("Unavailable")<Words> {
  readonly code = "unavailable";
}

export type Failure = Invalid | Unauthorized | Forbidden | NotFound | Refused | Unavailable;

const kinds: Readonly<Record<Failure["code"], new (words: Words) => Failure>> = {
  invalid: Invalid,
  unauthorized: Unauthorized,
  forbidden: Forbidden,
  "not-found": NotFound,
  refused: Refused,
  unavailable: Unavailable,
};

/** The failure that has this code. */
export const fail = (code: Failure["code"], message: string): Failure => new kinds[code]({ message });
