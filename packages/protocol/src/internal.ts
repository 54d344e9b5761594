/** What our other packages need of this one, beyond its public entries. It may change in any version. */
export { FeedbackView } from "./api/filings.ts";
export { CommandResult, type RunnerAbility, runnerAbilities, TierAttempt } from "./command.ts";
export { relayProtocol } from "./frames.ts";
export { Id, textUpTo } from "./names.ts";
export { Offer, SpooledReport } from "./report.ts";
