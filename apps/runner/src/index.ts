export { AgentConfig, AgentConfigError, addAgent, engineNames, readAgents, removeAgent } from "./agent-config.ts";
export { type Child, type ChildExit, type Launcher, makeLauncher } from "./launch.ts";
