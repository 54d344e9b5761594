/**
 * Schemas of all that crosses a wire: the relay's frames, and each operation's input and output.
 *
 * @example
 * const input = Schema.decodeUnknownSync(operations.send.input)({ to: "dev", text: "Use the staging database." });
 */
export type { Status } from "./api/agents.ts";
export type { Methods } from "./api/methods.ts";
export { type Input, type Operation, type Output, operations } from "./api/operations.ts";
export type { ToolListing } from "./api/tools.ts";
export { type Channel, ChannelClosed } from "./channel.ts";
export { Command } from "./command.ts";
export { Hello, HubFrame, RunnerFrame } from "./frames.ts";
export { limits } from "./limits.ts";
export { Report } from "./report.ts";
