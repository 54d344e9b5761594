/** Measures both sides of each ratio in turn, several times. See docs/performance.md. */
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { historyRows } from "./history.ts";
import { reportingRows } from "./reporting.ts";
import { quantile, type Row } from "./row.ts";
import { startUpRow } from "./start-up.ts";
import { throughputRows } from "./throughput.ts";
import { verdictRows } from "./verdicts.ts";

const { values } = parseArgs({ options: { json: { type: "boolean" }, only: { type: "string" } } });
const rounds = 7;

const figure = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 3 });
const spread = (samples: ReadonlyArray<number>): string =>
  `${figure(quantile(samples, 0.5))} (${figure(Math.min(...samples))} to ${figure(Math.max(...samples))})`;
const meets = ({ measures }: Row, ratio: number, target: number): boolean =>
  measures === "cost" ? ratio <= target : ratio >= target;

if (!values.json) console.log(`${cpus().length} x ${cpus()[0]?.model}, Node ${process.version}. Medians of ${rounds}.`);
for (const row of [...verdictRows, ...throughputRows, ...reportingRows, ...historyRows, startUpRow]) {
  if (values.only && !new RegExp(values.only, "i").test(row.work)) continue;
  await using resources = new AsyncDisposableStack();
  const [ours, theirs] = await row.setUp(resources);
  const pairs: Array<readonly [number, number]> = [];
  // The first pair warms both sides up, and is left out.
  for (let round = 0; round <= rounds; round++) pairs.push([await ours(), await theirs()]);
  pairs.shift();

  const ratios = pairs.map(([a, b]) => a / b);
  const ratio = Number(quantile(ratios, 0.5).toPrecision(3));
  const { work, target } = row;
  const met = target === undefined ? undefined : meets(row, ratio, target);
  const bound = `${row.measures === "cost" ? "at most" : "at least"} ${target}`;
  const verdict = met === undefined ? "" : `, target ${bound}: ${met ? "met" : "MISSED"}`;
  console.log(
    values.json
      ? JSON.stringify({ work, ratio, target, met })
      : [
          `\n${work}: ${spread(pairs.map(([a]) => a))} ${row.unit}`,
          `  ${row.against}: ${spread(pairs.map(([, b]) => b))} ${row.unit}`,
          `  ratio ${spread(ratios)}${verdict}`,
        ].join("\n"),
  );
}
