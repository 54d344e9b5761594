export {
  type AgentConfig,
  type AgentConfigError,
  addAgent,
  engineNames,
  readAgents,
  removeAgent,
} from "./agent-config.ts";
export { type Launcher, makeLauncher } from "./launch.ts";
export { type RunRunnerOptions, runRunner } from "./run-runner.ts";
export { type AttachOptions, type AttachPlan, isAttached, planAttach } from "./terminal/attach.ts";
export type { Registry } from "./terminal/attached-agents.ts";
export { describePane, type PaneOptions, type PaneRecord } from "./terminal/tmux.ts";
export { type WrapOptions, wrapInPty } from "./terminal/wrap.ts";
