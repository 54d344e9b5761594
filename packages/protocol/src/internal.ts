/** What our other packages need of this one, beyond its public entries. It may change in any version. */
export { FeedbackView, FilingView } from "./api/filings.ts";
export type { MessageView } from "./api/messages.ts";
export { type OpenQuestion, ReportedEvent } from "./api/runs.ts";
export { Letter } from "./api/tools.ts";
export { CommandResult, type RunnerAbility, runnerAbilities, TierAttempt } from "./command.ts";
export { relayProtocol } from "./frames.ts";
export { Id, Name, textUpTo } from "./names.ts";
export { Offer, SpooledReport } from "./report.ts";
