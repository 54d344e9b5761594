/** agents.json as the engines that a runner offers, now and after each change. */
import { statSync } from "node:fs";
import type { Agents, Engine } from "@runwarden/runner-core";
import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { type AgentConfig, type AgentConfigError, agentsPath, readAgents } from "./agent-config.ts";
import { engineFactories } from "./engines/index.ts";
import { inWorkFolder } from "./evidence/work-folder.ts";
import type { Launcher } from "./launch.ts";

/** Polled, because file events are lost on network and container mounts, and when a home is moved. */
const pollMs = 100;

const versionOf = (path: string): string => {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
  } catch {
    return "absent";
  }
};

/** Lets an editor that truncates before it writes finish, so that the agents do not flicker. */
const untilSettled = Effect.fnUntraced(function* (path: string) {
  let before: string;
  do {
    before = versionOf(path);
    yield* Effect.sleep(pollMs / 5);
  } while (versionOf(path) !== before);
});

/** Not a copy, since `streams` may be a getter. */
export const engineFor = (config: AgentConfig, launcher: Launcher): Engine =>
  Object.assign(inWorkFolder(engineFactories[config.engine](config, launcher), config, launcher), {
    leftover: () => launcher.leftover(config),
  });

/** A file that cannot be read fails at the start. Later it is logged, and the agents stay as they were. */
export const configuredAgents = Effect.fnUntraced(function* (
  launcher: Launcher,
): Effect.fn.Return<Stream.Stream<Agents>, AgentConfigError> {
  const path = agentsPath(launcher.home);
  let engines = new Map<string, Engine>();
  let version = "";

  const load = Effect.gen(function* () {
    version = versionOf(path);
    const configs = yield* readAgents(launcher.home);
    const before = engines;
    engines = new Map();
    return new Map(
      configs.map((config) => {
        const settings = JSON.stringify(config);
        const engine = before.get(settings) ?? engineFor(config, launcher);
        engines.set(settings, engine);
        return [config.name, engine];
      }),
    );
  });

  const nextChange: Effect.Effect<Agents> = Effect.gen(function* () {
    while (versionOf(path) === version) yield* Effect.sleep(pollMs);
    yield* untilSettled(path);
    return yield* Effect.catch(load, ({ message }) => Effect.andThen(Effect.logWarning(message), nextChange));
  });

  return Stream.concat(Stream.succeed(yield* load), Stream.fromEffectRepeat(nextChange));
});
