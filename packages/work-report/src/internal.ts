/** What our other packages need of this one, beyond its public entries. It may change in any version. */

export { keepEnds } from "./cut.ts";
export { evidenceLimits } from "./evidence.ts";
export { sentence } from "./marks.ts";
export { loopInWords } from "./run-words.ts";
export { ago, duration } from "./time-words.ts";
