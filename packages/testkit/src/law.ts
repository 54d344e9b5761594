import * as fc from "fast-check";
import type { Check } from "./check.ts";

/** A law about a host's code, which may be asynchronous. It is seeded, so a failure repeats, with its smallest input. */
export const law = <A>(
  name: string,
  inputs: fc.Arbitrary<A>,
  holds: (input: A) => boolean | Promise<boolean>,
): Check => ({
  name,
  run: () => fc.assert(fc.property(inputs, holds), { seed: 1, numRuns: 300 }),
});
