/** One request to GitHub: signed, paced, bounded in time, decoded, and never repeated. */
import { type Failure, TrackerError } from "@runwarden/supervisor";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import * as Semaphore from "effect/Semaphore";
import { tokenProvider } from "./credentials.ts";
import { faultOf, limited, unanswered, wordsOf } from "./faults.ts";
import type { GitHubOptions } from "./options.ts";
import { fetchWithinOrigin } from "./same-origin.ts";

export type Call<A> = Effect.Effect<A, TrackerError>;

export interface Answer<A> {
  readonly data: A;
  /** The query that gives the next page. */
  readonly next: Record<string, string> | undefined;
}

export type Api = <A>(
  method: "GET" | "POST" | "PATCH",
  repository: string,
  path: string,
  parameters: Readonly<Record<string, unknown>>,
  shape: Schema.Decoder<A>,
) => Call<Answer<A>>;

const hour = 3_600_000;
const writesPerHour = 500;

const nextQuery = (link: string | undefined): Answer<unknown>["next"] => {
  const query = /<[^>?]*\?([^>]*)>;\s*rel="next"/.exec(link ?? "")?.[1];
  return query === undefined ? undefined : Object.fromEntries(new URLSearchParams(query));
};

const ignore = (): void => {};

export const makeApi = Effect.fnUntraced(function* (options: GitHubOptions): Effect.fn.Return<Api, Failure> {
  const { baseUrl = "https://api.github.com", apiVersion = "2026-03-10" } = options;
  const { timeoutMs = 15_000, writeGapMs = 1_000 } = options;
  // Every hub imports this package for its options, and few of them have GitHub.
  const { Octokit } = yield* Effect.promise(() => import("@octokit/core"));
  const octokit = new Octokit({
    baseUrl: new URL(baseUrl).href.replace(/\/+$/, ""),
    userAgent: "runwarden",
    request: { fetch: fetchWithinOrigin, log: { warn: ignore } },
  });
  const provide = yield* tokenProvider(options, octokit);
  const noToken = (why: string): TrackerError =>
    new TrackerError({ outcome: "retry", message: `The hub could not get a GitHub token: ${why}` });
  const token = Effect.timeoutOrElse(Effect.tryPromise({ try: provide, catch: (error) => noToken(wordsOf(error)) }), {
    duration: timeoutMs,
    orElse: () => Effect.fail(noToken(`no answer in ${timeoutMs} ms.`)),
  });

  const writer = Semaphore.makeUnsafe(1);
  /** When each write of the last hour ended. */
  let written: Array<number> = [];
  let limitedUntil = 0;
  let limitsInARow = 0;

  const paced = <A>(write: Call<A>): Call<A> =>
    writer.withPermit(
      Effect.flatMap(Clock.currentTimeMillis, (now) => {
        written = written.filter((at) => at > now - hour);
        const oldest = written.at(-writesPerHour);
        if (oldest !== undefined) return Effect.fail(limited(oldest + hour - now));
        const gap = (written.at(-1) ?? Number.NEGATIVE_INFINITY) + writeGapMs - now;
        return gap > 0 ? Effect.delay(write, Math.min(gap, writeGapMs)) : write;
      }),
    );

  const send = Effect.fnUntraced(function* (route: string, parameters: object, writes: boolean) {
    const wait = limitedUntil - (yield* Clock.currentTimeMillis);
    if (wait > 0) return yield* limited(wait);
    const headers = { authorization: `Bearer ${yield* token}`, "x-github-api-version": apiVersion };
    const result = yield* Effect.tryPromise({
      try: (signal) => octokit.request(route, { ...parameters, headers, request: { signal } }),
      catch: (error) => error,
    }).pipe(
      Effect.timeoutOrElse({
        duration: timeoutMs,
        orElse: () => Effect.fail(unanswered(writes, `GitHub did not answer in ${timeoutMs} ms.`)),
      }),
      Effect.result,
    );
    const now = yield* Clock.currentTimeMillis;
    if (result._tag === "Success") {
      if (writes) written.push(now);
      limitsInARow = 0;
      return result.success;
    }
    const fault = faultOf(result.failure, { writes, now, limitsInARow });
    if (writes && fault.outcome !== "retry") written.push(now);
    if (fault.retryAfterMs !== undefined) {
      limitedUntil = Math.max(limitedUntil, now + fault.retryAfterMs);
      limitsInARow += 1;
    }
    return yield* fault;
  });

  return (method, repository, path, parameters, shape) => {
    if (!/^\w[\w-]*\/(?!\.\.?$)[\w.-]+$/.test(repository)) {
      return Effect.fail(new TrackerError({ outcome: "refused", message: "A repository is written as OWNER/REPO." }));
    }
    const writes = method !== "GET";
    const request = send(`${method} /repos/${repository}${path}`, parameters, writes);
    return Effect.flatMap(writes ? paced(request) : request, ({ data, headers }) =>
      Effect.mapBoth(Schema.decodeUnknownEffect(shape)(data), {
        onSuccess: (decoded) => ({ data: decoded, next: nextQuery(headers.link) }),
        onFailure: () => unanswered(writes, "The answer is not what GitHub's API gives. Check the base URL."),
      }),
    );
  };
});
