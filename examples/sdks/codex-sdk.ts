// One turn of the Codex SDK as a tracked run. It needs `npm install @openai/codex-sdk`, which has no approvals.
import type { Thread } from "@openai/codex-sdk";
import type { Warden } from "runwarden";

export const chat = (warden: Warden, prompt: string, thread: Thread): Promise<void> =>
  warden.track({ agent: "chat", title: prompt, streams: true }, async (run) => {
    const { events } = await thread.runStreamed(prompt, { signal: run.signal });
    for await (const event of events) run.observe("codex", event);
  });
