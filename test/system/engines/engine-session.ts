/** A real engine behind the runner's Engine port, cleaned up when the test ends. */
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { engineFactories } from "../../../apps/runner/src/engines/index.ts";
import { makeLauncher } from "../../../apps/runner/src/launch.ts";
import { watchSession } from "../../../apps/runner/test/engines/watch-session.ts";
import type { EngineName } from "./install.ts";
import { type EngineOptions, realEngine } from "./real-engine.ts";
import { startModel } from "./scripted-model.ts";

export const engineUnderTest = async (name: EngineName, options: EngineOptions & { args?: string[] } = {}) => {
  const model = await startModel();
  const real = realEngine(name, model, options);
  onTestFinished(model.close);
  onTestFinished(real.remove);
  const kind = name === "opencode" ? "acp" : name;
  const command = [real.program, ...(name === "opencode" ? ["acp"] : []), ...(options.args ?? [])];
  const launcher = makeLauncher({ home: join(real.home, "runner"), env: {} });
  const children = [];
  const spawn = async (...given) => {
    const child = await launcher.spawn(...given);
    children.push(child);
    return child;
  };
  const config = { name, engine: kind, dir: real.dir, command, env: real.env };
  const engine = engineFactories[kind](config, { ...launcher, spawn });
  return { ...real, model, engine, children, open: (options = {}) => watchSession(engine, options) };
};
