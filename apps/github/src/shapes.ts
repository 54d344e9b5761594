/** The parts of GitHub's answers that are read, and their translation. */
import type { IssueDraft, IssueSummary, PullSummary, WorkflowRun, Written } from "@runwarden/supervisor";
import * as Schema from "effect/Schema";

const Text = Schema.optionalKey(Schema.NullOr(Schema.String));
const User = Schema.NullOr(Schema.Struct({ login: Schema.String }));

export const RawIssue = Schema.Struct({
  number: Schema.Int,
  html_url: Schema.String,
  title: Schema.String,
  body: Text,
  state: Schema.String,
  user: User,
  labels: Schema.Array(Schema.Union([Schema.String, Schema.Struct({ name: Schema.String })])),
  assignees: Schema.optionalKey(Schema.NullOr(Schema.Array(User))),
  comments: Schema.optionalKey(Schema.Int),
  pull_request: Schema.optionalKey(Schema.Unknown),
  created_at: Schema.String,
  updated_at: Schema.String,
});
export type RawIssue = typeof RawIssue.Type;

export const RawPull = Schema.Struct({
  ...RawIssue.fields,
  draft: Schema.optionalKey(Schema.Boolean),
  merged_at: Text,
  head: Schema.Struct({ ref: Schema.String, sha: Schema.String }),
});

export const RawComment = Schema.Struct({ html_url: Schema.String, user: User, body: Text });

const RawRun = Schema.Struct({
  html_url: Schema.String,
  name: Text,
  head_branch: Text,
  head_sha: Schema.String,
  status: Text,
  conclusion: Text,
  updated_at: Schema.String,
});

export const RawRuns = Schema.Struct({ workflow_runs: Schema.Array(RawRun) });

export const issueOf = (raw: RawIssue): IssueSummary => ({
  number: raw.number,
  url: raw.html_url,
  title: raw.title,
  state: raw.state,
  author: raw.user?.login ?? null,
  labels: raw.labels.map((label) => (typeof label === "string" ? label : label.name)),
  updatedAt: Date.parse(raw.updated_at),
});

export const pullOf = (raw: typeof RawPull.Type): PullSummary => ({
  ...issueOf(raw),
  draft: raw.draft ?? false,
  merged: Boolean(raw.merged_at),
  branch: raw.head.ref,
  commit: raw.head.sha,
});

export const runOf = (raw: typeof RawRun.Type): WorkflowRun => ({
  url: raw.html_url,
  name: raw.name ?? "",
  branch: raw.head_branch ?? null,
  commit: raw.head_sha,
  status: raw.status ?? null,
  conclusion: raw.conclusion ?? null,
  updatedAt: Date.parse(raw.updated_at),
});

const missing = (what: string, asked: ReadonlyArray<string>, got: ReadonlyArray<string | undefined>): Array<string> =>
  asked
    .filter((name) => !got.some((other) => other?.toLowerCase() === name.toLowerCase()))
    .map((name) => `${what} ${name}`);

/** Without push access GitHub drops labels and assignees and still answers with success, so they are compared. */
export const writtenOf = (raw: RawIssue, { labels = [], assignees = [] }: Partial<IssueDraft>): Written => ({
  number: raw.number,
  url: raw.html_url,
  dropped: [
    ...missing("label", labels, issueOf(raw).labels),
    ...missing("assignee", assignees, raw.assignees?.map((user) => user?.login) ?? []),
  ],
});
