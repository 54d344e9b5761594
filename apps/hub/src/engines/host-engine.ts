/** The forms in which a host may give an engine, and the one form that a runner takes. */
import type { Check, Engine } from "@runwarden/runner-core";
import * as Predicate from "effect/Predicate";
import * as Schema from "effect/Schema";
import { type Task, type TaskHost, taskEngine } from "./task-engine.ts";

type Finding = boolean | { readonly passed: boolean; readonly output?: string | undefined };

/** Only `true` or `{ passed: true }` verifies the work. One that throws could not run, and the run fails. */
export type CheckFunction = (context: { readonly signal: AbortSignal }) => Finding | PromiseLike<Finding>;

/** A function with settings. */
export interface TaskSettings {
  readonly run: Task;
  /** Silence is a stall from the start, so that a stream which never yields anything is caught too. */
  readonly streams?: boolean | undefined;
  readonly check?: CheckFunction | Check | undefined;
}

type CheckedEngine = Omit<Engine, "check"> & { readonly check?: CheckFunction | Check | undefined };

export type HostEngine = Task | TaskSettings | CheckedEngine;

const Callable = Schema.declare(Predicate.isFunction);
const isCheck = (check: unknown): boolean =>
  check === undefined || Predicate.isFunction(check) || Predicate.hasProperty(check, "run");
const isTaskSettings = Schema.is(Schema.Struct({ run: Callable, streams: Schema.optional(Schema.Boolean) }));
const settingNames = ["run", "streams", "check"];

const isHostEngine = (engine: unknown): engine is unknown => {
  if (Predicate.isFunction(engine)) return true;
  if (Predicate.hasProperty(engine, "check") && !isCheck(engine.check)) return false;
  if (Predicate.hasProperty(engine, "open")) return Predicate.hasProperty(engine, "name");
  return isTaskSettings(engine) && Object.keys(engine).every((key) => settingNames.includes(key));
};

export const HostEngine: Schema.declare<unknown> = Schema.declare(isHostEngine, {
  expected: "an async function, or an Engine, or { run, streams, check } with functions for run and check",
});

const checkFrom = (check: CheckFunction): Check => ({
  command: "the host's check",
  tries: 2,
  budgetMs: 600_000,
  run: async (signal) => {
    const finding = await check({ signal });
    const { passed, output = "" } = typeof finding === "boolean" ? { passed: finding } : { ...finding };
    if (typeof passed !== "boolean") throw new Error("The check must return true, false or { passed, output }.");
    return { ended: passed ? "passed" : "failed", output: String(output) };
  },
});

const isEngine = (given: TaskSettings | CheckedEngine): given is Engine =>
  "open" in given && typeof given.check !== "function";

export const engineFrom = (given: HostEngine, host: TaskHost): Engine => {
  if (typeof given === "function") return taskEngine(given, false, host);
  if (isEngine(given)) return given;
  const engine = "open" in given ? given : taskEngine(given.run, given.streams ?? false, host);
  const check = typeof given.check === "function" ? checkFrom(given.check) : given.check;
  // Read through, not copied: an engine may be an instance of a class, and `streams` may be a getter.
  return {
    name: engine.name,
    input: engine.input,
    get streams() {
      return engine.streams;
    },
    open: (options) => engine.open(options),
    ...(engine.readiness && { readiness: engine.readiness.bind(engine) }),
    ...(engine.leftover && { leftover: engine.leftover.bind(engine) }),
    ...(engine.gather && { gather: engine.gather.bind(engine) }),
    ...(check && { check }),
  };
};
