/** What the `runwarden` command needs of the runner, beyond its public entry. It may change in any version. */
export { engineNames, whyNotCheck } from "./agent-config.ts";
export { whyNotCommand } from "./engines/index.ts";
export { addWorktree, removeWorktree } from "./evidence/worktree.ts";
export { makeLauncher } from "./launch.ts";
export { type AttachPlan, isAttached, planAttach } from "./terminal/attach.ts";
export { describePane } from "./terminal/tmux.ts";
export { wrapInPty } from "./terminal/wrap.ts";
export { testedVersions } from "./tested-versions.ts";
