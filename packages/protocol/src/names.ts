import * as Schema from "effect/Schema";
import { limits } from "./limits.ts";

/** Names and ids appear in commands that we print, so they hold nothing that a shell or a flag parser would read. */
const word = (limit: keyof typeof limits, punctuation: string): Schema.String =>
  Schema.String.check(
    Schema.isPattern(new RegExp(`^[A-Za-z0-9][A-Za-z0-9${punctuation}]{0,${limits[limit] - 1}}$`), {
      expected: `1 to ${limits[limit]} letters, digits or any of ${punctuation} (a letter or digit first; limit ${limit})`,
    }),
  );

/** Of an agent, a runner, a tier or a tool. */
export const Name = word("nameCharacters", "._-");

/** Of a run, a message or a source of events. */
export const Id = word("idCharacters", "._:@-");

export const textUpTo = (limit: keyof typeof limits): Schema.String =>
  Schema.String.check(
    Schema.isMaxLength(limits[limit], { expected: `at most ${limits[limit]} characters (limit ${limit})` }),
  );

export const listUpTo = <S extends Schema.Top>(item: S, limit: keyof typeof limits): Schema.$Array<S> =>
  Schema.Array(item).check(
    Schema.isMaxLength(limits[limit], { expected: `at most ${limits[limit]} items (limit ${limit})` }),
  );

export const Count = Schema.Int.check(Schema.isGreaterThanOrEqualTo(0));

export const Amount = Schema.Finite.check(Schema.isGreaterThanOrEqualTo(0));
