import { layer } from "@runwarden/store/sqlite";
import { register, storeContract } from "@runwarden/testkit";
import * as Layer from "effect/Layer";
import { describe, it } from "vitest";
import { scratch } from "./fixture.ts";

const path = scratch();

describe.each([
  ["a SQLite file", Layer.suspend(() => layer({ path: path() }))],
  ["SQLite in memory", layer({ path: ":memory:" })],
])("%s", (_, store) => {
  register(it, storeContract(store));
});
