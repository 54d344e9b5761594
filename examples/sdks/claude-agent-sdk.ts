// One request to the Claude Agent SDK as a tracked run. It needs `npm install @anthropic-ai/claude-agent-sdk`.
import { type CanUseTool, type Options, query } from "@anthropic-ai/claude-agent-sdk";
import type { Warden } from "runwarden";

export const chat = (warden: Warden, prompt: string, options: Options = {}): Promise<void> =>
  warden.track({ agent: "chat", title: prompt, streams: true }, async (run) => {
    const abortController = new AbortController();
    run.signal.addEventListener("abort", () => abortController.abort());

    const canUseTool: CanUseTool = async (tool, input) => {
      const { decision, text = "The owner denied it." } = await run.ask(`${tool}: ${JSON.stringify(input)}`);
      return decision === "allow" ? { behavior: "allow", updatedInput: input } : { behavior: "deny", message: text };
    };

    // Without partial messages, a long reply would be silence.
    const messages = query({
      prompt,
      options: { ...options, abortController, canUseTool, includePartialMessages: true },
    });
    for await (const message of messages) run.observe("claude", message);
  });
