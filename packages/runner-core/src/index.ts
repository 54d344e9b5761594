export type {
  Engine,
  EngineEvent,
  Leftover,
  OutgoingMessage,
  Readiness,
  SendResult,
  Session,
  SessionOptions,
  Transport,
  TurnEnding,
} from "./engine.ts";
