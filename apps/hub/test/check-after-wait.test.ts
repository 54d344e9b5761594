import { createWarden } from "@runwarden/hub";
import { expect, it, onTestFinished, vi } from "vitest";

it("checks an agent that asks a question only after the turn that has the answer", async () => {
  let mended = false;
  const prompts = [];
  const turn = async (text) => {
    prompts.push(text);
    await vi.waitFor(async () => expect((await warden.status({})).runs[0].status).toBe("running"), 10_000);
    mended = text.includes("Use main");
    if (!mended) await warden.as("coder").callTool({ tool: "ask_lead", input: { question: "Which branch?" } });
    return mended ? "Mended." : "I asked.";
  };
  const run = (signal) =>
    new Promise((resolve) => {
      if (mended) resolve({ ended: "passed", output: "" });
      signal.addEventListener("abort", () => resolve({ ended: "failed", output: "" }));
    });
  const open = async ({ emit }) => {
    const send = async ({ text }) => {
      void turn(text).then((outcome) => emit({ type: "turn_ended", ending: { status: "completed", outcome } }));
      return { result: "consumed" };
    };
    const transports = () => [{ tier: "callback", confirms: () => true, send }];
    return { transports, look: async () => "idle", interrupt: async () => {}, close: async () => {} };
  };
  const check = { command: "npm test", tries: 2, budgetMs: 600_000, run };
  const warden = await createWarden({
    db: ":memory:",
    engines: { coder: { name: "scripted", input: "turns", streams: false, check, open } },
  });
  onTestFinished(() => warden.close());

  const { run: id } = await warden.delegate({ agent: "coder", text: "Mend it" });
  await vi.waitFor(async () => expect((await warden.getResult({ run: id })).answer).toBe("I asked."), 10_000);
  await warden.answer({ run: id, text: "Use main" });
  await warden.untilEnded(id);
  expect(await warden.getResult({ run: id })).toMatchObject({ done: "verified", answer: "I asked.\n\nMended." });
  expect(prompts).toHaveLength(2);
});
