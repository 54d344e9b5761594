import * as Context from "effect/Context";
import * as Data from "effect/Data";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";

export class TrackerError extends Data.TaggedError("TrackerError")<{
  /**
   * `refused`: asking again will not help. `retry`: nothing happened, and it may work later. `unknown`: a write may
   * have happened.
   */
  readonly outcome: "refused" | "retry" | "unknown";
  readonly message: string;
  readonly retryAfterMs?: number;
}> {}

export interface IssueSummary {
  readonly number: number;
  readonly url: string;
  readonly title: string;
  readonly state: string;
  readonly author: string | null;
  readonly labels: ReadonlyArray<string>;
  readonly updatedAt: number;
}

export interface Issue extends IssueSummary {
  readonly body: string;
  /** The newest few, oldest first. */
  readonly comments: ReadonlyArray<{ readonly author: string | null; readonly body: string }>;
}

export interface PullSummary extends IssueSummary {
  readonly draft: boolean;
  readonly merged: boolean;
  readonly branch: string;
  readonly commit: string;
}

export interface Pull extends PullSummary {
  readonly body: string;
}

export interface WorkflowRun {
  readonly url: string;
  readonly name: string;
  readonly branch: string | null;
  readonly commit: string;
  readonly status: string | null;
  readonly conclusion: string | null;
  readonly updatedAt: number;
}

export interface Listing {
  readonly state: "open" | "closed" | "all";
  readonly limit: number;
}

export interface IssueDraft {
  readonly title: string;
  readonly body: string;
  readonly labels: ReadonlyArray<string>;
  readonly assignees: ReadonlyArray<string>;
}

export interface Written {
  readonly number: number;
  readonly url: string;
  /** What the tracker left out without an error, in words. */
  readonly dropped: ReadonlyArray<string>;
}

type Call<A> = Effect.Effect<A, TrackerError>;

/** `repository` is `owner/repo`. No write is retried here: the outbox decides that. */
export class IssueTracker extends Context.Service<
  IssueTracker,
  {
    readonly listIssues: (repository: string, listing: Listing) => Call<ReadonlyArray<IssueSummary>>;
    readonly getIssue: (repository: string, number: number) => Call<Issue>;
    readonly listPulls: (repository: string, listing: Listing) => Call<ReadonlyArray<PullSummary>>;
    readonly getPull: (repository: string, number: number) => Call<Pull>;
    readonly listWorkflowRuns: (
      repository: string,
      filter: { readonly branch?: string | undefined; readonly commit?: string | undefined; readonly limit: number },
    ) => Call<ReadonlyArray<WorkflowRun>>;
    /** Hides `marker` in the issue, for `findIssue`. */
    readonly createIssue: (repository: string, draft: IssueDraft, marker: string) => Call<Written>;
    /** The issue that was created with this marker, at or after `since`, in any state. */
    readonly findIssue: (repository: string, marker: string, since: number) => Call<Written | undefined>;
    readonly comment: (repository: string, number: number, body: string) => Call<Written>;
    readonly updateIssue: (
      repository: string,
      number: number,
      update: Partial<IssueDraft> & { readonly state?: "open" | "closed" },
    ) => Call<Written>;
  }
>()("@runwarden/supervisor/IssueTracker") {
  /** Filings are kept, and filed once a hub has a tracker. */
  static readonly layerNone: Layer.Layer<IssueTracker> = Layer.sync(IssueTracker, () => {
    const none = (): Call<never> =>
      Effect.fail(
        new TrackerError({
          outcome: "retry",
          message:
            "The hub has no GitHub credentials. The owner must give it a token (RUNWARDEN_GITHUB_TOKEN) or a GitHub App.",
        }),
      );
    return {
      listIssues: none,
      getIssue: none,
      listPulls: none,
      getPull: none,
      listWorkflowRuns: none,
      createIssue: none,
      findIssue: none,
      comment: none,
      updateIssue: none,
    };
  });
}
