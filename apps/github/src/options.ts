import * as Predicate from "effect/Predicate";
import * as Schema from "effect/Schema";

const isBaseUrl = (text: string): boolean => {
  const url = URL.parse(text);
  return url !== null && /^https?:$/.test(url.protocol) && !url.username && !url.password && !url.search && !url.hash;
};

const NumericId = Schema.Union([Schema.Int, Schema.String.check(Schema.isPattern(/^\d+$/))]);

const GitHubApp = Schema.Struct({
  /** The App's id, or its client id. */
  appId: Schema.Union([Schema.Int, Schema.NonEmptyString]),
  installationId: NumericId,
  /** In PEM. */
  privateKey: Schema.NonEmptyString,
});

/** Asked before each request, so it may rotate the token. */
type TokenProvider = () => string | Promise<string>;

/** What `layerGitHub` and `createWarden({ github })` take: either `token` or `app`, and where GitHub is. */
export const GitHubOptions = Schema.Struct({
  token: Schema.optionalKey(
    Schema.declare(
      (token): token is string | TokenProvider => Predicate.isString(token) || Predicate.isFunction(token),
      {
        expected: "a token, or a function that gives one",
      },
    ),
  ),
  app: Schema.optionalKey(GitHubApp),
  /** By default, https://api.github.com. For GitHub Enterprise Server, `https://HOST/api/v3`. */
  baseUrl: Schema.optionalKey(
    Schema.String.check(Schema.makeFilter(isBaseUrl, { expected: "an http(s) URL with no password and no query" })),
  ),
  /** By default, 2026-03-10. An older Enterprise Server needs 2022-11-28. */
  apiVersion: Schema.optionalKey(Schema.String.check(Schema.isPattern(/^\d{4}-\d\d-\d\d$/))),
  /** By default 15 s: longer than the 10 s after which GitHub itself gives up. */
  timeoutMs: Schema.optionalKey(Schema.Int.check(Schema.isGreaterThan(0))),
  /** The pause between writes. By default, the second that GitHub asks for. */
  writeGapMs: Schema.optionalKey(Schema.Int.check(Schema.isGreaterThanOrEqualTo(0))),
});
export type GitHubOptions = typeof GitHubOptions.Type;
