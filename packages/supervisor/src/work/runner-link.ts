/** How an outbox row gets to a runner. Only the hub that has the runner's connection sends. */
import type { Command } from "@runwarden/protocol";
import type { CommandResult, RunnerAbility } from "@runwarden/protocol/internal";
import * as Effect from "effect/Effect";
import { isRunnerLive } from "../kernel/leases.ts";
import type { Plan, Result, Send } from "../kernel/outbox.ts";
import type { Steps, Tx } from "../kernel/transaction.ts";
import type { Runner } from "../ports/documents.ts";

export interface RunnerLink {
  readonly action: "linked";
  /** The runner's spool, which alone knows what became of a command. */
  readonly spool: string;
  readonly takes: (ability: RunnerAbility) => boolean;
  /** `read` is given undefined when no answer came. */
  readonly send: (command: Command, read: (result: CommandResult | undefined) => Result) => Send;
}

export const noAnswer = "The runner did not answer.";

export const takes = (runner: Runner | undefined, ability: RunnerAbility): boolean =>
  runner?.takes?.includes(ability) === true;

export const cannotStartFresh = (runner: string): string =>
  `Runner ${runner} cannot begin a new conversation. Upgrade that runner, or delegate without --fresh.`;

export const linkTo = Effect.fnUntraced(function* (
  tx: Tx,
  name: string,
): Steps<RunnerLink | Extract<Plan, { action: "wait" }>> {
  const runner = yield* tx.get("runners", name);
  if (!runner || !(yield* isRunnerLive(tx, runner))) return { action: "wait", why: `Runner ${name} is offline.` };
  const connection = tx.hub.connections.get(name);
  if (connection?.epoch !== runner.epoch) return { action: "wait" };
  return {
    action: "linked",
    spool: runner.spool,
    takes: (ability) => takes(runner, ability),
    send: (command, read) => ({
      action: "send",
      target: runner.spool,
      io: Effect.map(connection.ask(command, tx.hub.settings.timings.commandTimeoutMs), read),
    }),
  };
});
