import type { Failure } from "@runwarden/supervisor";

/** What a warden rejects with. After `unavailable` a write may still have been stored; after any other code, not. */
export class WardenError extends Error {
  override readonly name = "WardenError";
  readonly code: Failure["code"];

  constructor({ code, message }: Pick<Failure, "code" | "message">) {
    super(message);
    this.code = code;
  }
}
