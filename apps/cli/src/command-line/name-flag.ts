import { Name } from "@runwarden/protocol/internal";
import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import { misuse } from "./failure.ts";

/** For a name that is used before the hub can check it. */
export const requireName = (what: string, name: string | undefined): void => {
  const decoded = Schema.decodeResult(Schema.UndefinedOr(Name))(name);
  if (Result.isFailure(decoded)) throw misuse(`${what} ${JSON.stringify(name)}: ${decoded.failure.message}`);
};
