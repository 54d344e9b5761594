import * as Schema from "effect/Schema";
import type * as Plain from "./plain.ts";

const Names = Schema.Array(Schema.String);

export type CatalogueTool = Plain.CatalogueTool;
export const CatalogueTool = Schema.Struct({
  name: Schema.NonEmptyString,
  base: Schema.optional(Schema.Boolean),
  writes: Schema.optional(Schema.Struct({ connector: Schema.NonEmptyString })),
  needs: Schema.optional(Names),
}) satisfies Schema.Codec<CatalogueTool>;

export type Consent = Plain.Consent;
export const Consent = Schema.Struct({
  connector: Schema.String,
  repository: Schema.String,
}) satisfies Schema.Codec<Consent>;

export type ToolFacts = Plain.ToolFacts;
export const ToolFacts = Schema.Struct({
  role: Schema.optional(Schema.NullOr(Schema.String)),
  declared: Names,
  disabled: Names,
  consents: Schema.Array(Consent),
}) satisfies Schema.Codec<ToolFacts>;

export type ToolVerdict = Plain.ToolVerdict;
export const ToolVerdict = Schema.Struct({
  allowed: Schema.Boolean,
  reason: Schema.Literals(["ok", "not_declared", "disabled_by_owner", "needs_consent"]),
  writeConsent: Schema.Literals(["n/a", "required", "granted"]),
}) satisfies Schema.Codec<ToolVerdict>;
