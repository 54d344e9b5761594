import { operations } from "@runwarden/protocol";
import * as Effect from "effect/Effect";
import { expect, it } from "vitest";
import { decoder } from "../src/kernel/decode.ts";

const reported = { run: "r", source: "s", seq: 1, event: { type: "instruction", n: 1, step: 1 } };

it.each([
  ["send", { to: "a", text: "b", kee: "c" }, "kee: unknown key; expected one of to, text, key, via, expiresInMs"],
  [
    "putAgent",
    { agent: "a", budget: { enforced: true, ceiling: 1 } },
    "budget.ceiling: unknown key; expected one of spendCeiling, tokenCeiling, enforced",
  ],
  ["report", { events: [reported] }, "events[0].event.step: unknown key; expected one of type, n"],
])("lists the keys that would do in place of an unknown one, for %s", (operation, input, complaint) => {
  const { message } = Effect.runSync(Effect.flip(decoder(operations[operation].input, "input")(input)));
  expect(message).toBe(`Invalid input: ${complaint}`);
});
