// npm run simulate [-- --seeds N [--from N] | --seed N]: many seeds, or the whole trace of one.
import { parseArgs } from "node:util";
import { simulate } from "../packages/testkit/src/index.ts";

/** @type {(message: string) => never} */
function refuse(message) {
  console.error(`${message}\nUsage: npm run simulate [-- --seeds N [--from N] | --seed N]`);
  process.exit(2);
}

/** @type {() => {seed?: number, seeds?: number, from?: number}} */
function readOptions() {
  try {
    const { values } = parseArgs({
      options: { seed: { type: "string" }, seeds: { type: "string" }, from: { type: "string" } },
    });
    for (const [name, value] of Object.entries(values)) {
      if (!/^[1-9]\d{0,8}$/.test(value)) refuse(`--${name} takes a whole number from 1 to 999999999, not "${value}".`);
    }
    if (values.seed && (values.seeds || values.from)) refuse("--seed runs one seed, so it takes no other option.");
    return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, Number(value)]));
  } catch (error) {
    return refuse(error instanceof Error ? error.message : String(error));
  }
}

const { seed: only, seeds = only ? 1 : 10_000, from = only ?? 1 } = readOptions();
let failed = 0;
for (let seed = from; seed < from + seeds; seed++) {
  const { violation, trace } = await simulate(seed);
  if (only) console.log(trace().join("\n"));
  else if (violation && failed === 0) console.log(trace().slice(-40).join("\n"));
  if (violation) {
    failed += 1;
    console.log(`Seed ${seed} broke "${violation.invariant}": ${violation.detail}`);
    if (!only) console.log(`  Replay it: npm run simulate -- --seed ${seed}`);
  }
  if ((seed - from + 1) % 1_000 === 0) console.error(`${seed - from + 1} of ${seeds} seeds, ${failed} failed`);
}
console.log(`${seeds - failed} of ${seeds} passed.`);
process.exitCode = failed > 0 ? 1 : 0;
