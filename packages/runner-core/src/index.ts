export type {
  Engine,
  EngineEvent,
  OutgoingMessage,
  Readiness,
  SendResult,
  Session,
  SessionOptions,
  Transport,
  TurnEnding,
} from "./engine.ts";
