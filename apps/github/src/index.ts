/**
 * Runwarden's `IssueTracker` on GitHub, with a token or a GitHub App. Requests honour HTTPS_PROXY and NO_PROXY.
 *
 * @example
 * const newest = IssueTracker.use((github) => github.listIssues("acme/app", { state: "open", limit: 10 }));
 * await Effect.runPromise(Effect.provide(newest, layerGitHub({ token })));
 */
export { GitHubOptions } from "./options.ts";
export { layerGitHub } from "./tracker.ts";
