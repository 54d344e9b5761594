/** Claude Code's channels, an extension of MCP for which the library has neither a capability nor a notification. */
import type { Letter } from "@runwarden/protocol/internal";

export const channelInstructions =
  "Messages for you arrive as channel events with a message_id. Call acknowledge_message with it at once: until then the sender is told that the message is unconfirmed.";

/** Adds the capability to the answer to `initialize`, and leaves every other frame as it is. */
export const declaringChannel = (frame: string): string => {
  const message = JSON.parse(frame);
  if (!message.result?.serverInfo) return frame;
  const { capabilities } = message.result;
  capabilities.experimental = { ...capabilities.experimental, "claude/channel": {} };
  return `${JSON.stringify(message)}\n`;
};

export const channelNotice = ({ id, from, run, text }: Letter): string => {
  const params = { content: text, meta: { message_id: id, ...(from && { from }), ...(run && { run }) } };
  return `${JSON.stringify({ jsonrpc: "2.0", method: "notifications/claude/channel", params })}\n`;
};
