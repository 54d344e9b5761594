/**
 * The views of many runs and agents at once. A host that only reports on a run does not load them.
 *
 * ```ts
 * statusView({ agents, cards, marks: marksFor({ runs }, now) }, now, { budget: 8_000 });
 * ```
 */
export type { Mark, StoredMark } from "./marks.ts";
export { type MarkFacts, type MarkOptions, marksFor } from "./marks-for.ts";
export { type RecoveryFacts, type RecoveryHistory, type RecoveryStep, recoveryStep } from "./recovery.ts";
export type { AgentStatus } from "./status-entries.ts";
export { type StatusFacts, type StatusOptions, type StatusView, statusView } from "./status-view.ts";
