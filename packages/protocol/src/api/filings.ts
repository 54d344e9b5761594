import * as Schema from "effect/Schema";
import { Id, Name } from "../names.ts";

export const FilingView = Schema.Struct({
  id: Id,
  agent: Name,
  repository: Schema.String,
  /** As a quotation. */
  title: Schema.String,
  state: Schema.Literals(["pending", "needs-consent", "filed", "failed", "dropped"]),
  /** What to tell whoever asked for it. */
  sentence: Schema.String,
  /** Both are null until it is filed. */
  number: Schema.NullOr(Schema.Int),
  url: Schema.NullOr(Schema.String),
  createdAt: Schema.Finite,
});
export type FilingView = typeof FilingView.Type;

/** With the text that would be published, for whoever decides on consent. */
export const FilingDetail = Schema.Struct({
  ...FilingView.fields,
  draft: Schema.Struct({
    title: Schema.String,
    body: Schema.String,
    labels: Schema.Array(Schema.String),
    assignees: Schema.Array(Schema.String),
  }),
});

export const FilingRef = Schema.Struct({ filing: Id });

export const FilingQuery = Schema.Struct({
  agent: Schema.optionalKey(Name),
  /** Also the newest filed and dropped ones. */
  all: Schema.optionalKey(Schema.Boolean),
});

export const FeedbackView = Schema.Struct({
  id: Id,
  agent: Name,
  /** As a quotation. */
  text: Schema.String,
  filing: Schema.NullOr(Id),
  issueUrl: Schema.NullOr(Schema.String),
  createdAt: Schema.Finite,
});
export type FeedbackView = typeof FeedbackView.Type;
