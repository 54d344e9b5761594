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
  const engine = engineFactories[kind]({ name, engine: kind, dir: real.dir, command, env: real.env }, launcher);
  return { ...real, model, open: (options = {}) => watchSession(engine, options) };
};
