import { translate } from "@runwarden/engine-protocols";
import { makeLineDecoder } from "@runwarden/engine-protocols/driving";
import { makeTranslator } from "@runwarden/engine-protocols/plain";
import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { expect, it } from "vitest";
import { transcript } from "./replay.ts";

const approvals = [
  ["claude", "claude-approval"],
  ["codex-app-server", "codex-approval"],
  ["acp", "opencode-approval"],
];
const milestones = (events) => events.map(({ type }) => type).filter((type) => /^(turn|question)/.test(type));
const approvedTurn = ["turn_started", "question", "question_settled", "turn_ended"];

it.each(approvals)("reads recorded %s traffic that nobody drives", (format, name) => {
  const { sent, received } = makeTranslator(format);
  const events = transcript(name).flatMap((line) => [...sent(line.in), ...received(line.out)]);
  expect(milestones(events)).toEqual(approvedTurn);
  expect(events).toContainEqual({ type: "receipt", message: expect.any(String), state: "consumed" });
});

it.each(approvals.slice(0, 2))("reads %s from the engine's output alone", (format, name) => {
  const { received } = makeTranslator(format);
  expect(milestones(transcript(name).flatMap((line) => received(line.out)))).toEqual(approvedTurn);
});

it.each(approvals)("reads a stream of %s traffic afresh each time that it is run", (format, name) => {
  const traffic = transcript(name).map((line) => (line.in ? { sent: line.in } : { received: line.out }));
  const events = Stream.runCollect(translate(format, Stream.fromIterable(traffic)));
  expect(milestones(Effect.runSync(events))).toEqual(approvedTurn);
  expect(Effect.runSync(events)).toEqual(Effect.runSync(events));
});

it("joins lines that come in pieces, and skips those that are no object or too long", () => {
  const pieces = [`{"a"`, `:1}\nnull\n{"long":"`, `xxxxxx`, `"}\n{"b":2}\n{`];
  expect(pieces.flatMap(makeLineDecoder(12))).toEqual([{ a: 1 }, "oversized", { b: 2 }]);
});

it("names the formats when given another", () => {
  expect(() => makeTranslator("toString")).toThrow(
    'Unknown format "toString". Use one of: claude, codex, codex-app-server, acp, ai-sdk, openai-agents.',
  );
});
