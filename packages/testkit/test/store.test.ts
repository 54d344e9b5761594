import { MemoryStore, register, storeContract } from "@runwarden/testkit";
import * as Effect from "effect/Effect";
import * as TestClock from "effect/testing/TestClock";
import { describe, expect, it } from "vitest";
import { brokenStores } from "./broken-stores.ts";

describe("the in-memory store", () => {
  register(it, storeContract(MemoryStore.layer()));

  it("takes its time from Clock, and can be shared between hubs", async () => {
    const store = Effect.runSync(MemoryStore.make({ exclusive: false }));
    const now = Effect.andThen(TestClock.setTime(1234), store.now).pipe(Effect.provide(TestClock.layer()));
    expect(await Effect.runPromise(now)).toBe(1234);
    expect(store.exclusive).toBe(false);
    expect(Effect.runSync(MemoryStore.make()).exclusive).toBe(true);
  });
});

it.each(brokenStores)("the contract catches a store that $fault", async ({ layer, caughtBy }) => {
  const check = storeContract(layer).find(({ name }) => name === caughtBy);
  await expect(check.run()).rejects.toThrow(/expected .*, got /);
});
