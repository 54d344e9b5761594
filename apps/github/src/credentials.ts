import { createPrivateKey } from "node:crypto";
import type { createAppAuth } from "@octokit/auth-app";
import type { Octokit } from "@octokit/core";
import type { Failure } from "@runwarden/supervisor";
import { fail } from "@runwarden/supervisor/internal";
import * as Effect from "effect/Effect";
import type { GitHubOptions } from "./options.ts";

type Provider = () => Promise<string>;

const invalid = (message: string): Failure => fail("invalid", `Invalid option: ${message}`);

const unusable = "The GitHub token is empty, or has a space or a character that is not ASCII.";

/** Checked here because the error that `fetch` gives for a bad header repeats the header. */
const usable = (given: string): string => {
  const token = given.trim();
  if (/^[!-~]+$/.test(token)) return token;
  throw new Error(unusable);
};

/** The library caches a token until shortly before its hour is up. A hub without an App never loads it. */
const installationTokens = (app: NonNullable<GitHubOptions["app"]>, octokit: Octokit): Provider => {
  const privateKey = createPrivateKey(app.privateKey).export({ type: "pkcs8", format: "pem" }).toString();
  let auth: ReturnType<typeof createAppAuth> | undefined;
  return async () => {
    const { createAppAuth } = await import("@octokit/auth-app");
    auth ??= createAppAuth({ ...app, privateKey, request: octokit.request });
    return (await auth({ type: "installation" })).token;
  };
};

export const tokenProvider = ({ token, app }: GitHubOptions, octokit: Octokit): Effect.Effect<Provider, Failure> => {
  if (app && token === undefined) {
    return Effect.try({
      try: () => installationTokens(app, octokit),
      catch: () => invalid("github.app needs the App's private key, in PEM."),
    });
  }
  if (app || token === undefined) return Effect.fail(invalid("github needs either a token or an app."));
  if (typeof token === "function") return Effect.succeed(async () => usable(await token()));
  return Effect.map(
    Effect.try({ try: () => usable(token), catch: () => invalid(`github.token: ${unusable}`) }),
    (fixed) => async () => fixed,
  );
};
