/** Run by node-test.test.ts. Each suite is one call, as a host would write it. */
import { describe, it } from "node:test";
import { MemoryStore, register, storeContract, transportContract } from "@runwarden/testkit";
import { brokenStores } from "./broken-stores.ts";
import { brokenTransports, hostOf, sound } from "./transports.ts";

describe("a sound store", () => register(it, storeContract(MemoryStore.layer())));
describe("a sound transport", () => register(it, transportContract({ ...hostOf(sound), patienceMs: 30_000 })));
describe("a store with no recheck", () => register(it, storeContract(brokenStores[0].layer)));

for (const fault of ["acknowledges before it writes", "falls through on a timeout"]) {
  describe(`a transport that ${fault}`, () => register(it, transportContract(hostOf(brokenTransports[fault][1]))));
}
