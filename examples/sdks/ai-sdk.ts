// One request to the Vercel AI SDK as a tracked run. It needs `npm install ai`.
import { type LanguageModel, stepCountIs, streamText, type ToolSet } from "ai";
import type { Warden } from "runwarden";

export const chat = (warden: Warden, prompt: string, model: LanguageModel, tools: ToolSet): Promise<void> =>
  warden.track({ agent: "chat", title: prompt, streams: true }, async (run) => {
    const { stream } = streamText({
      model,
      prompt,
      tools,
      stopWhen: stepCountIs(20),
      abortSignal: run.signal,
      toolApproval: {
        deploy: async (input) => {
          const { decision } = await run.ask(`deploy: ${JSON.stringify(input)}`);
          return decision === "allow" ? "approved" : "denied";
        },
      },
    });
    for await (const part of stream) run.observe("ai-sdk", part);
  });
