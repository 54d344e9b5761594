export { type Channel, ChannelClosed } from "./channel.ts";
export { Command, CommandResult, TierAttempt } from "./command.ts";
export { Hello, HubFrame, RunnerFrame, relayProtocol } from "./frames.ts";
export { limits } from "./limits.ts";
export { Id, Name } from "./names.ts";
export { Offer, Report, SpooledReport } from "./report.ts";
