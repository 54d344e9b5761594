/** Measures both sides of each row in turn, several times. See docs/performance.md. */
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { reportingRows } from "./reporting.ts";
import { quantile, type Row } from "./row.ts";
import { startUpRows } from "./start-up.ts";
import { statusRows } from "./status.ts";
import { throughputRows } from "./throughput.ts";
import { trackingRow } from "./tracking.ts";
import { verdictRows } from "./verdicts.ts";

const { values } = parseArgs({ options: { json: { type: "boolean" }, only: { type: "string" } } });
const rounds = 7;

const figure = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 3 });
const spread = (samples: ReadonlyArray<number>): string =>
  `${figure(quantile(samples, 0.5))} (${figure(Math.min(...samples))} to ${figure(Math.max(...samples))})`;
const meets = ({ measures }: Row, result: number, target: number): boolean =>
  measures === "cost" ? result <= target : result >= target;

if (!values.json) console.log(`${cpus().length} x ${cpus()[0]?.model}, Node ${process.version}. Medians of ${rounds}.`);
for (const row of [...verdictRows, ...throughputRows, ...reportingRows, trackingRow, ...statusRows, ...startUpRows]) {
  if (values.only && !new RegExp(values.only, "i").test(row.work)) continue;
  await using resources = new AsyncDisposableStack();
  const [ours, theirs] = await row.setUp(resources);
  const pairs: Array<readonly [number, number]> = [];
  // The first pair warms both sides up, and is left out.
  for (let round = 0; round <= rounds; round++) pairs.push([await ours(), await theirs()]);
  pairs.shift();

  const { work, target, by = "ratio" } = row;
  const results = pairs.map(([a, b]) => (by === "ratio" ? a / b : a - b));
  const result = Number(quantile(results, 0.5).toPrecision(3));
  const met = target === undefined ? undefined : meets(row, result, target);
  const bound = `${row.measures === "cost" ? "at most" : "at least"} ${target}`;
  const verdict = met === undefined ? "" : `, target ${bound}: ${met ? "met" : "MISSED"}`;
  console.log(
    values.json
      ? JSON.stringify({ work, [by]: result, target, met })
      : [
          `\n${work}: ${spread(pairs.map(([a]) => a))} ${row.unit}`,
          `  ${row.against}: ${spread(pairs.map(([, b]) => b))} ${row.unit}`,
          `  ${by} ${spread(results)}${by === "ratio" ? "" : ` ${row.unit}`}${verdict}`,
        ].join("\n"),
  );
}
