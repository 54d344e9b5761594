import { type Failure, type Issue, IssueTracker, TrackerError } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Schema from "effect/Schema";
import { type Api, type Call, makeApi } from "./api.ts";
import type { GitHubOptions } from "./options.ts";
import { issueOf, pullOf, RawComment, RawIssue, RawPull, RawRuns, runOf, writtenOf } from "./shapes.ts";

const commentsShown = 10;
const pagesListed = 10;
/** The hub's clock and GitHub's may differ by this much without an issue being missed. */
const skewMs = 24 * 3_600_000;

const hidden = (marker: string): string => `<!-- runwarden:${marker} -->`;

const overLimit = (what: string, text: string | undefined, limit: number): string | undefined =>
  text !== undefined && [...text].length > limit ? `GitHub takes a ${what} of at most ${limit} characters.` : undefined;

const checked = <A>({ title, body }: { title?: string; body?: string }, write: Call<A>): Call<A> => {
  const message = overLimit("title", title, 256) ?? overLimit("body", body, 65_536);
  return message ? Effect.fail(new TrackerError({ outcome: "refused", message })) : write;
};

const trackerOn = (api: Api): IssueTracker["Service"] => {
  /** Newest first, until `enough`. The listing holds pull requests too, which are left out. */
  const walkIssues = Effect.fnUntraced(function* (
    repository: string,
    state: string,
    enough: (issues: Array<RawIssue>, last: RawIssue | undefined, pages: number) => boolean,
  ): Effect.fn.Return<Array<RawIssue>, TrackerError> {
    const issues: Array<RawIssue> = [];
    let query: Record<string, string> = { state, sort: "created", direction: "desc", per_page: "100" };
    for (let pages = 1; ; pages++) {
      const { data, next } = yield* api(
        "GET",
        repository,
        `/issues?${new URLSearchParams(query)}`,
        {},
        Schema.Array(RawIssue),
      );
      issues.push(...data.filter((issue) => !issue.pull_request));
      if (!next || enough(issues, data.at(-1), pages)) return issues;
      query = { ...query, ...next };
    }
  });

  const newestComments = (repository: string, { number, comments = 0 }: RawIssue): Call<Issue["comments"]> => {
    const last = Math.ceil(comments / commentsShown);
    const pages = Effect.forEach(
      [last - 1, last].filter((page) => page > 0),
      (page) =>
        api(
          "GET",
          repository,
          `/issues/${number}/comments`,
          { page, per_page: commentsShown },
          Schema.Array(RawComment),
        ),
    );
    return Effect.map(pages, (answers) =>
      answers
        .flatMap(({ data }) => data)
        .slice(-commentsShown)
        .map(({ user, body }) => ({ author: user?.login ?? null, body: body ?? "" })),
    );
  };

  return {
    listIssues: (repository, { state, limit }) =>
      Effect.map(
        walkIssues(repository, state, (issues, _, pages) => issues.length >= limit || pages >= pagesListed),
        (issues) => issues.slice(0, limit).map(issueOf),
      ),
    getIssue: Effect.fnUntraced(function* (repository, number) {
      const { data } = yield* api("GET", repository, `/issues/${number}`, {}, RawIssue);
      return { ...issueOf(data), body: data.body ?? "", comments: yield* newestComments(repository, data) };
    }),
    listPulls: (repository, { state, limit }) =>
      Effect.map(api("GET", repository, "/pulls", { state, per_page: limit }, Schema.Array(RawPull)), ({ data }) =>
        data.map(pullOf),
      ),
    getPull: (repository, number) =>
      Effect.map(api("GET", repository, `/pulls/${number}`, {}, RawPull), ({ data }) => ({
        ...pullOf(data),
        body: data.body ?? "",
      })),
    listWorkflowRuns: (repository, { branch, commit, limit }) =>
      Effect.map(
        api("GET", repository, "/actions/runs", { branch, head_sha: commit, per_page: limit }, RawRuns),
        ({ data }) => data.workflow_runs.map(runOf),
      ),
    createIssue: (repository, draft, marker) => {
      const marked = { ...draft, body: `${draft.body}\n\n${hidden(marker)}` };
      const create = checked(marked, api("POST", repository, "/issues", marked, RawIssue));
      return Effect.map(create, ({ data }) => writtenOf(data, draft));
    },
    findIssue: Effect.fnUntraced(function* (repository, marker, since) {
      const isIt = (issue: RawIssue): boolean => issue.body?.includes(hidden(marker)) ?? false;
      const issues = yield* walkIssues(
        repository,
        "all",
        (seen, last) => seen.some(isIt) || (last !== undefined && Date.parse(last.created_at) < since - skewMs),
      );
      const found = issues.findLast(isIt);
      return found && writtenOf(found, {});
    }),
    comment: (repository, number, body) =>
      Effect.map(
        checked({ body }, api("POST", repository, `/issues/${number}/comments`, { body }, RawComment)),
        ({ data }) => ({ number, url: data.html_url, dropped: [] }),
      ),
    updateIssue: (repository, number, update) =>
      Effect.map(checked(update, api("PATCH", repository, `/issues/${number}`, update, RawIssue)), ({ data }) =>
        writtenOf(data, update),
      ),
  };
};

/** An `IssueTracker` on GitHub that repeats no write. Building it checks the credentials' form, and sends nothing. */
export const layerGitHub = (options: GitHubOptions): Layer.Layer<IssueTracker, Failure> =>
  Layer.effect(IssueTracker, Effect.map(makeApi(options), trackerOn));
