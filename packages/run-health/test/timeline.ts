import { applyRunEvent } from "@runwarden/run-health/plain";

export const minute = 60_000;
export const hour = 60 * minute;
export const t = (minutes) => 1_800_000_000_000 + minutes * minute;

/** Folds `[minute, type, fields]` steps, freezing each result so that a fold which changes its input throws. */
export const fold = (...steps) => foldOnto(undefined, ...steps);

export const foldOnto = (run, ...steps) =>
  steps.reduce((facts, [at, type, fields]) => frozen(applyRunEvent(facts, { type, at: t(at), ...fields })), run);

const frozen = (value) => {
  if (value && typeof value === "object") Object.values(Object.freeze(value)).forEach(frozen);
  return value;
};

export const times = (count, step) => Array.from({ length: count }, (_, index) => step(index));

export const started = [0, "started"];
export const streaming = [0, "started", { streams: true }];
export const beat = (at) => [at, "heartbeat"];
export const probe = (at, result) => [at, "probe", { result }];
export const parked = (at, reason, more = {}) => [at, "parked", { reason, ...more }];
export const tool = (at, id = "a", more = {}) => [at, "operation_started", { id, name: "Bash", ...more }];
export const gap = (from, to) => [to, "observer_gap", { from: t(from) }];
export const swept = (at) => [at, "ended", { status: "interrupted", inferred: true, outcome: "lost" }];
