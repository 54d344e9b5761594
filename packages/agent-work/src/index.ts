/**
 * Every decision about one agent's runs, claim, queue, messages, questions and waits. A caller loads the state, calls
 * `decide` or `decideMessage`, and commits the writes together with the effects. See docs/architecture.md.
 */
export { noResult, type RunResult, withOutcome, withReply } from "./answer.ts";
export { type CommandType, decide, type Replies, type WorkCommand } from "./decide.ts";
export { type Claim, type Consequence, type Decision, type Order, Refusal, type Work } from "./decision.ts";
export { type Message, waitSettledBy } from "./message.ts";
export { isBeyondListed, isListed, withReceived } from "./numbering.ts";
export { awaitedPeer } from "./peers.ts";
export type { Capacity } from "./queue.ts";
export { decideMessage, type MessageCommand, mayHaveArrived } from "./receipts.ts";
export { type Destination, exchangeFrom, joinsOpenTurn, objectionTo } from "./routing.ts";
export {
  type Answer,
  awaitsOf,
  drivesAgent,
  hasEngine,
  mayHaveProcess,
  newRun,
  openerOf,
  openQuestions,
  type Place,
  type Question,
  type Run,
  refusalOf,
  titleOf,
  withProgress,
  withUsage,
} from "./run.ts";
export { harmlessPauseMs, isRoutine, type SteadySigns, usualPauseMs } from "./steady-signs.ts";
export { canBeCancelled } from "./stopping.ts";
