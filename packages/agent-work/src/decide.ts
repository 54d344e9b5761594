import { type Decision, Draft, Refusal, type Work } from "./decision.ts";
import { delegate, releaseHeld, restore } from "./delegation.ts";
import { endingSeen, endingUnannounced } from "./events.ts";
import { awaitPeer, seePeer, stopAwaiting } from "./peers.ts";
import { answer, answerRefused, ask, askLead } from "./questions.ts";
import { adopt, type Capacity, cannotPay, followAgent, forgetAgent, startNext } from "./queue.ts";
import { recover, recoveryRefused } from "./recovery.ts";
import { objectiveRead, openerLost, route } from "./routing.ts";
import type { Run } from "./run.ts";
import { cancel, cancelRefused, unstick } from "./stopping.ts";
import * as Watching from "./watching.ts";

/** Every command, and the rule that decides it. */
const rules = {
  delegate,
  "release-held": releaseHeld,
  "start-next": startNext,
  "follow-agent": (draft: Draft, { run, capacity }: { run: Run; capacity: Capacity }) =>
    followAgent(draft, run, capacity),
  adopt,
  restore,
  "cannot-pay": cannotPay,
  "forget-agent": (draft: Draft, _: object) => forgetAgent(draft),

  route,
  "opener-lost": openerLost,
  "objective-read": objectiveRead,

  report: Watching.report,
  "runner-event": Watching.runnerEvent,
  "runner-away": Watching.runnerAway,
  "runner-lacks": Watching.runnerLacks,
  "runner-replaced": Watching.runnerReplaced,
  "start-refused": Watching.startRefused,
  gap: Watching.gap,
  probe: Watching.probe,
  sweep: Watching.sweep,
  "ending-unannounced": endingUnannounced,
  "ending-seen": endingSeen,

  "await-peer": awaitPeer,
  "see-peer": seePeer,
  "stop-awaiting": stopAwaiting,

  ask,
  "ask-lead": askLead,
  answer,
  "answer-refused": answerRefused,
  cancel,
  "cancel-refused": cancelRefused,
  unstick,
  recover,
  "recovery-refused": recoveryRefused,
};

export type CommandType = keyof typeof rules;
type Fields = { readonly [Type in CommandType]: Parameters<(typeof rules)[Type]>[1] };
export type Replies = { readonly [Type in CommandType]: Exclude<ReturnType<(typeof rules)[Type]>, Refusal> };
export type WorkCommand<Type extends CommandType> = { readonly type: Type } & Fields[Type];

const ruleFor: { readonly [Type in CommandType]: (draft: Draft, fields: Fields[Type]) => Replies[Type] | Refusal } =
  rules;

/**
 * What a command does to one agent's work. It changes none of its arguments.
 *
 * @example
 * const decision = decide(work, { type: "cancel", run, startUnsent: false, graceMs: 10_000, from: undefined }, now);
 * if (!(decision instanceof Refusal)) commit(decision.writes, decision.effects);
 */
export const decide = <Type extends CommandType>(
  work: Work,
  command: WorkCommand<Type>,
  now: number,
): Decision<Replies[Type]> | Refusal => {
  const draft = new Draft(work, now);
  const reply = ruleFor[command.type](draft, command);
  return reply instanceof Refusal ? reply : draft.finish(reply);
};
