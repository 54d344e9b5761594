/**
 * A runner on Node: it starts and watches the agents of one machine for a hub.
 *
 * @example
 * ```ts
 * import { addAgent, runRunner } from "@runwarden/runner";
 * import * as Effect from "effect/Effect";
 *
 * export const runner = (home: string, token: string) =>
 *   Effect.andThen(
 *     addAgent(home, { name: "builder", engine: "command", dir: "/srv/shop", command: ["./build.sh"] }),
 *     runRunner({ home, token, name: "laptop", version: "1.0.0", hubs: ["https://hub.example"], env: process.env }),
 *   );
 * ```
 */
export { type AgentConfig, type AgentConfigError, addAgent, readAgents, removeAgent } from "./agent-config.ts";
export { type RunRunnerOptions, runRunner } from "./run-runner.ts";
