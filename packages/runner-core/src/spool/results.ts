/**
 * What each recent run has said and done. A run that the hub wakes goes on from here, and a hub that was restored from
 * a backup is told it again.
 */
import type { Report } from "@runwarden/protocol";
import { Evidence } from "@runwarden/work-report";
import * as Schema from "effect/Schema";
import type { Records } from "./records.ts";

const Reply = Schema.Struct({ turn: Schema.Int, text: Schema.String });
export type Reply = typeof Reply.Type;

const Result = Schema.Struct({
  agent: Schema.String,
  replies: Schema.Array(Reply),
  /** As it stood when the run last ended here. */
  evidence: Schema.optional(Evidence),
  /** A crash took all its evidence, and the look that was begun before it would cover the whole run. */
  firstLookDue: Schema.optional(Schema.Boolean),
  session: Schema.optional(Schema.String),
  /** The newest answers that its engine took, so that a repeat is not refused. */
  answers: Schema.optional(Schema.Array(Schema.Struct({ question: Schema.String, decision: Schema.String }))),
  /** What the hub last said that it owes the run, and the newest waits whose messages have been written. */
  waits: Schema.optional(Schema.Array(Schema.String)),
  settled: Schema.optional(Schema.Array(Schema.String)),
  /** How many it had been given when it last ended here, until the hub is known to have heard of them all. */
  instructions: Schema.optional(Schema.Int),
  /** How many failed checks have gone back to the agent. */
  sentBack: Schema.optional(Schema.Int),
  /** The run is open, and its task is in a conversation that a new process could resume. */
  resumable: Schema.optional(Schema.Boolean),
  /** A stop or crash of the runner ended it while it was resumable. */
  cutOff: Schema.optional(Schema.Boolean),
});
export type Result = typeof Result.Type;

export interface Results {
  readonly of: (run: string) => Result;
  readonly update: (run: string, agent: string, change: Partial<Result>) => void;
}

const noResult: Result = { agent: "", replies: [] };
const resultsKept = 1_000;
export const resultCharactersKept = 8_000_000;
const repliesKept = 100;
/** Twice what the hub keeps of an answer. */
const replyCharactersKept = 512_000;

const charactersIn = (replies: ReadonlyArray<Reply>): number => replies.reduce((sum, { text }) => sum + text.length, 0);

/** Past a limit the middle goes, as it does in the hub. */
export const withReply = (earlier: ReadonlyArray<Reply>, reply: Reply): ReadonlyArray<Reply> => {
  const replies = [...earlier, reply];
  while (replies.length > repliesKept || charactersIn(replies) > replyCharactersKept) {
    replies.splice(Math.floor(replies.length / 2), 1);
  }
  return replies;
};

/** The hub hears late that a message has ended a wait, so its list alone would be out of date. */
export const isOwedMore = ({ waits = [], settled = [] }: Result): boolean =>
  waits.some((wait) => !settled.includes(wait));

const sizeOf = ({ replies, evidence }: Result): number => charactersIn(replies) + JSON.stringify(evidence ?? {}).length;

export const reportsOf = (run: string, { replies, evidence, session }: Result): ReadonlyArray<Report> => [
  ...(session === undefined ? [] : [{ type: "session", run, id: session } as const]),
  ...replies.map((reply) => ({ type: "reply", run, ...reply }) as const),
  ...(evidence ? [{ type: "evidence", run, evidence } as const] : []),
];

export const openResults = (records: Records): Results => {
  const results = records.collection("results", Result);
  /** Each agent's newest run is never forgotten, since it may be open, or waiting in the hub. */
  const newest = new Map([...results.all].map(([run, { agent }]) => [agent, run]));
  let characters = [...results.all.values()].reduce((sum, result) => sum + sizeOf(result), 0);

  const isFull = (): boolean => results.all.size > resultsKept + newest.size || characters > resultCharactersKept;

  const forgetOldest = (): void => {
    for (const [run, result] of results.all) {
      if (newest.get(result.agent) === run) continue;
      characters -= sizeOf(result);
      results.remove(run);
      if (!isFull()) return;
    }
  };

  return {
    of: (run) => results.all.get(run) ?? noResult,
    update: (run, agent, change) => {
      const before = results.all.get(run);
      const after = { ...(before ?? noResult), ...change, agent };
      characters += sizeOf(after) - (before ? sizeOf(before) : 0);
      results.put(run, after);
      newest.set(agent, run);
      if (isFull()) forgetOldest();
    },
  };
};
