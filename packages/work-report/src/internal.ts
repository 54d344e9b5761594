/** What our other packages need of this one, beyond its public entries. It may change in any version. */
export { evidenceLimits } from "./evidence.ts";
export { sentence } from "./marks.ts";
export { loopInWords } from "./run-words.ts";
