/** What an agent wrote, as it may be published: without secrets or escapes, and refused whole if it is too long. */
import { limits } from "@runwarden/protocol";
import { cleanLines, cleanText } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import { type Failure, fail } from "../failures.ts";

const within = (what: string, text: string, limit: keyof typeof limits): Effect.Effect<string, Failure> =>
  text.length <= limits[limit]
    ? Effect.succeed(text)
    : Effect.fail(
        fail("invalid", `The ${what} has ${text.length} characters, and may have ${limits[limit]} (limit ${limit}).`),
      );

export const issueTitle = (text: string): Effect.Effect<string, Failure> => {
  const title = cleanText(text, Number.POSITIVE_INFINITY);
  return title ? within("title", title, "issueTitleCharacters") : Effect.fail(fail("invalid", "The title is empty."));
};

export const issueBody = (text: string): Effect.Effect<string, Failure> =>
  within("body", cleanLines(text, Number.POSITIVE_INFINITY), "issueBodyCharacters");
