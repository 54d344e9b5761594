import { AgentStatus, Card, StoredMark } from "@runwarden/work-report";
import * as Schema from "effect/Schema";
import { Amount, Id, listUpTo, Name, textUpTo } from "../names.ts";
import { OpenQuestion } from "./runs.ts";

export const AgentRef = Schema.Struct({ agent: textUpTo("idCharacters") });

/** Adds an agent, or changes one: what is left out stays, and null clears. */
export const AgentSettings = Schema.Struct({
  agent: Name,
  /** `none` is an agent that runs by itself and needs no runner. Required for a new agent. */
  engine: Schema.optionalKey(Name),
  /** A runner that may run it, beside any that already may. */
  runner: Schema.optionalKey(Name),
  /** The only runner on which it is started. */
  pin: Schema.optionalKey(Schema.NullOr(Name)),
  lead: Schema.optionalKey(Schema.NullOr(Name)),
  /** The peers to which it may delegate without leading them. It replaces the list, and grants the tools for it. */
  mayAsk: Schema.optionalKey(listUpTo(Name, "agentsPerRunner")),
  /** Lets the hub nudge, interrupt, restart and at last stop a run that is stuck, and resume one that was cut off. */
  recover: Schema.optionalKey(Schema.Boolean),
  /** Also grants the role's tools. */
  role: Schema.optionalKey(Schema.Literals(["lead", "coder"])),
  repository: Schema.optionalKey(
    Schema.NullOr(Schema.String.check(Schema.isPattern(/^[\w.-]+\/[\w.-]+$/, { expected: "OWNER/REPO" }))),
  ),
  deliveryHint: Schema.optionalKey(Schema.NullOr(Name)),
  /** The owner's standing note. */
  direction: Schema.optionalKey(Schema.NullOr(textUpTo("noteCharacters"))),
  /** Over 24 hours. `spendCeiling` is in US dollars. */
  budget: Schema.optionalKey(
    Schema.NullOr(
      Schema.Struct({
        spendCeiling: Schema.optionalKey(Amount),
        tokenCeiling: Schema.optionalKey(Amount),
        enforced: Schema.Boolean,
      }),
    ),
  ),
});

export const UsageReport = Schema.Struct({
  agent: Name,
  /** The run that used it. With one, the agent need not be registered. */
  run: Schema.optionalKey(Id),
  tokens: Schema.optionalKey(Amount),
  cost: Schema.optionalKey(Amount),
});

export const StatusQuery = Schema.Struct({ agent: Schema.optionalKey(textUpTo("idCharacters")) });

export const Status = Schema.Struct({
  now: Schema.Finite,
  /** How this hub spells the program in the commands that it prints. */
  command: Schema.String,
  agents: Schema.Array(
    Schema.Struct({
      ...AgentStatus.fields,
      /** Whether a live runner is set up to run it. */
      offered: Schema.Boolean,
      /** `blocked` is connected and cannot work, and `offline` has no runner. */
      availability: Schema.Literals(["ready", "busy", "blocked", "offline"]),
      folder: Schema.NullOr(Schema.String),
      branch: Schema.NullOr(Schema.String),
      mayAsk: Schema.Array(Name),
      recover: Schema.Boolean,
      usage: Schema.Struct({ tokens: Schema.Finite, cost: Schema.Finite }),
    }),
  ),
  /** Every open run, then the newest ended ones. */
  runs: Schema.Array(Card),
  /** Those that are not dismissed. */
  marks: Schema.Array(StoredMark),
  /** Those that are dismissed, and whose cause still holds. */
  dismissed: Schema.Array(StoredMark),
  /** Every open question of the runs shown. */
  questions: Schema.Array(OpenQuestion),
});
export type Status = typeof Status.Type;

export const MarkRef = Schema.Struct({ mark: textUpTo("idCharacters") });

const TokenKind = Schema.Literals(["owner", "agent", "runner"]);

/** An agent's or a runner's token acts under that name. An owner's name is only a label. */
export const TokenRequest = Schema.Struct({
  kind: TokenKind,
  name: Name,
  /** For a link, which may end up in a log: it lasts an hour, and is spent by the first token that it creates. */
  signIn: Schema.optionalKey(Schema.Boolean),
});

export const TokenView = Schema.Struct({ id: Schema.String, kind: TokenKind, name: Name, createdAt: Schema.Finite });

export const NewToken = Schema.Struct({ ...TokenView.fields, token: Schema.String });

export const TokenRef = Schema.Struct({ id: textUpTo("idCharacters") });
