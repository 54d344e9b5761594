// One request to the OpenAI Agents SDK as a tracked run. It needs `npm install @openai/agents`.
import { type Agent, type RunState, run as runAgent } from "@openai/agents";
import type { Warden } from "runwarden";

export const chat = (warden: Warden, prompt: string, agent: Agent): Promise<string | undefined> =>
  warden.track({ agent: "chat", title: prompt, streams: true }, async (run) => {
    const proceed = async (input: string | RunState<undefined, Agent>): Promise<string | undefined> => {
      const result = await runAgent(agent, input, { stream: true, signal: run.signal });
      for await (const event of result) run.observe("openai-agents", event);
      run.signal.throwIfAborted();
      if (result.interruptions.length === 0) return result.finalOutput;

      for (const call of result.interruptions) {
        const { decision } = await run.ask(`${call.name}: ${call.arguments}`);
        if (decision === "allow") result.state.approve(call);
        else result.state.reject(call);
      }
      return proceed(result.state);
    };
    // This SDK throws what the others report, such as a usage limit.
    return proceed(prompt).catch((error: unknown) => {
      run.observe("openai-agents", error);
      throw error;
    });
  });
