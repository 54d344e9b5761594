/**
 * Reads the runs that a host exported, as JSON, CSV or TSV, into run facts.
 *
 * @example
 * const reader = new ExportReader({ assumeUtc: false, statusMap: new Map(), onNote: console.warn });
 * for (const entry of [...reader.feed("id,status\n1,failed\n"), ...reader.end()]) {
 *   console.log(entry.line, "row" in entry ? entry.row.run : entry.refusal);
 * }
 */
export { type Entry, ExportReader } from "./reader.ts";
export { Refusal } from "./refusal.ts";
export type { Row } from "./row.ts";
export { parseStatusMap, type StatusMap } from "./status.ts";
export { parseNow } from "./time.ts";
