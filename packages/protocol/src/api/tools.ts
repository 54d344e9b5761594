import { Consent, ToolVerdict } from "@runwarden/tool-policy";
import * as Schema from "effect/Schema";
import { Id, listUpTo, Name, textUpTo } from "../names.ts";

const Fields = Schema.Record(Schema.String, Schema.Unknown);
const AgentName = textUpTo("idCharacters");

/** An agent's token acts for that agent. The owner's acts for the agent that it names, with that agent's rights. */
export const Caller = Schema.Struct({ agent: Schema.optionalKey(AgentName) });

/** As MCP lists a tool. */
export const ToolListing = Schema.Struct({
  name: Name,
  description: Schema.String,
  inputSchema: Fields,
  outputSchema: Schema.optionalKey(Fields),
  annotations: Schema.Struct({
    readOnlyHint: Schema.Boolean,
    destructiveHint: Schema.Boolean,
    idempotentHint: Schema.Boolean,
    openWorldHint: Schema.Boolean,
  }),
});
export type ToolListing = typeof ToolListing.Type;

export const ToolCall = Schema.Struct({ ...Caller.fields, tool: Name, input: Schema.optionalKey(Fields) });

export const ToolResult = Fields;

export const ToolRef = Schema.Struct({ agent: AgentName, tool: Name });

export const VerdictQuery = Schema.Struct({
  agent: AgentName,
  /** What writes are judged against. By default, the agent's own repository. */
  repository: Schema.optionalKey(textUpTo("titleCharacters")),
});

/** A filing that waits for consent. Its title is a quotation. */
const Pending = Schema.Array(Schema.Struct({ id: Schema.String, repository: Schema.String, title: Schema.String }));

export const ToolVerdicts = Schema.Struct({
  agent: Name,
  role: Schema.NullOr(Schema.String),
  repository: Schema.NullOr(Schema.String),
  /** Each `command` would change the verdict beside it, either way. */
  tools: Schema.Array(Schema.Struct({ name: Name, ...ToolVerdict.fields, command: Schema.String })),
  findings: Schema.Array(Schema.Struct({ message: Schema.String, command: Schema.String })),
  consents: Schema.Array(Consent),
  pending: Pending,
});

export const ConsentChange = Schema.Struct({
  agent: AgentName,
  connector: Name,
  repository: textUpTo("titleCharacters"),
  withdraw: Schema.optionalKey(Schema.Boolean),
  /** Change nothing, and give as `released` what the consent would publish. */
  preview: Schema.optionalKey(Schema.Boolean),
  /** The filings that the owner has read. The consent is refused if it would publish any other. */
  only: Schema.optionalKey(listUpTo(Id, "unfiledPerAgent")),
});

/** `released` waited for this consent, and is now being filed. */
export const ConsentChanged = Schema.Struct({ message: Schema.String, released: Pending });

export const Draft = Schema.Struct({ ...Caller.fields, text: textUpTo("messageCharacters") });

export const FalseClaims = Schema.Struct({
  claims: Schema.Array(
    Schema.Struct({
      kind: Schema.Literals([
        "false-stall",
        "false-success",
        "false-failure",
        "false-health",
        "false-offline",
        "false-filing",
        "unbacked-promise",
      ]),
      quote: Schema.String,
      correction: Schema.String,
    }),
  ),
});

/** A message as its recipient reads it. `from` is null for the owner and for Runwarden's own notices. */
export const Letter = Schema.Struct({ id: Id, from: Schema.NullOr(Name), run: Schema.NullOr(Id), text: Schema.String });
export type Letter = typeof Letter.Type;
