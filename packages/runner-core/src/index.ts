export { RunnerStopped } from "./connection.ts";
export type {
  Check,
  CheckResult,
  Engine,
  EngineEvent,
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
export { engineEnvironment } from "./engine-environment.ts";
export { type ChannelPair, DialFailed, inProcessLink, type Link, makeChannelPair } from "./link.ts";
export type { Agents } from "./roster.ts";
export { type RunnerOptions, serveAgents } from "./runner.ts";
export { makeMemorySpool, type Spool, type SpoolChange, type SpoolRecord } from "./spool/spool.ts";
