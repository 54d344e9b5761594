// A lead's tools, and one of your own, in the Vercel AI SDK. It needs `npm install ai`.
import { dynamicTool, generateText, jsonSchema, stepCountIs } from "ai";
import { MockLanguageModelV4 } from "ai/test";
import { createWarden, leadInstructions } from "runwarden";

const warden = await createWarden({
  db: ":memory:",
  engines: { coder: async (objective) => `Finished: ${objective}` },
  tools: [
    {
      name: "hand_over",
      description: "Hands the conversation to a team of people.",
      inputSchema: { type: "object", properties: { team: { type: "string" } }, required: ["team"] },
      handler: async ({ team }, { agent }) => ({ message: `${agent} handed over to ${team}.` }),
    },
  ],
});
await warden.putAgent({ agent: "lead", engine: "none", role: "lead" });
await warden.putAgent({ agent: "coder", lead: "lead" });
await warden.grantTool({ agent: "lead", tool: "hand_over" });

const tools = Object.fromEntries(
  (await warden.tools("lead")).map(({ name, description, inputSchema, handler }) => [
    name,
    dynamicTool({ description, inputSchema: jsonSchema(inputSchema), execute: handler }),
  ]),
);

// Put your own model here. This one makes three calls in turn.
const script = Object.entries({
  list_subordinates: {},
  delegate_goal: { agent: "coder", goal: "fix the flaky test" },
  hand_over: { team: "support" },
});
const model = new MockLanguageModelV4({
  doGenerate: script.map(([toolName, input]) => ({
    content: [{ type: "tool-call", toolCallId: toolName, toolName, input: JSON.stringify(input) }],
    finishReason: { unified: "tool-calls", raw: undefined },
    usage: {
      inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
      outputTokens: { total: 0, text: 0, reasoning: 0 },
    },
    warnings: [],
  })),
});

const { steps } = await generateText({
  model,
  tools,
  instructions: leadInstructions,
  prompt: "Get the flaky test fixed.",
  stopWhen: stepCountIs(script.length),
});
for (const { toolName, output } of steps.flatMap((step) => step.toolResults)) {
  console.log(toolName, JSON.stringify(output));
}

await warden.close();
