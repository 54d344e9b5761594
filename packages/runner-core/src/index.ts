/**
 * A runner's logic, over three ports: a `Link` to the hub, a `Spool`, and an `Engine` for each agent.
 *
 * @example
 * const agents = Stream.make(new Map([["dev", engine]]));
 * serveAgents({ name: "laptop", version: "1.0.0", link, spool: makeMemorySpool(), agents, randomId, sha256 });
 */
export { RunnerStopped } from "./connection.ts";
export type {
  Check,
  CheckResult,
  Engine,
  EngineEvent,
  GatherFor,
  Gathering,
  Leftover,
  OutgoingMessage,
  Readiness,
  SendResult,
  Session,
  SessionOptions,
  Survivors,
  Transport,
  TurnEnding,
} from "./engine.ts";
export { DialFailed, inProcessLink, type Link } from "./link.ts";
export type { Agents } from "./roster.ts";
export { type RunnerOptions, serveAgents } from "./runner.ts";
export { makeMemorySpool, type Spool, type SpoolChange, type SpoolRecord } from "./spool/spool.ts";
