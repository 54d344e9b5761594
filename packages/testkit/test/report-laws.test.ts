import { register, reportLaws } from "@runwarden/testkit";
import { describeRun } from "@runwarden/work-report/plain";
import { describe, expect, it } from "vitest";

describe("describeRun", () => register(it, reportLaws(describeRun)));

describe("describeRun with a zone and an engine's name", () => {
  const options = { timeZone: "America/New_York", engine: "codex" };
  register(
    it,
    reportLaws((run, now) => describeRun(run, now, options)),
  );
});

it.each([
  ["begins with its verdict", (report) => `Note. ${report}`],
  ["said to be not stalled", (report) => report.replace(", not stalled", "")],
  ["both stalled and not stalled", (report, run) => `${report} ${run.title}`],
  ["both stalled and not stalled", (report) => `${report} It is not stalled.`],
  ["fraction", (report, run) => `${report} Step ${run.instruction}/${run.maxInstructions}.`],
  ["engine that was not observed", (report, run) => (run.probe === "idle" ? `${report} The engine is idle.` : report)],
  ["not to infer idleness", (report) => report.replace(": do not infer that it is idle", "")],
  ["inert and redacted", (report, run) => `${report} ${JSON.stringify(run.title)}`],
  ["inert and redacted", (report, run) => `${report} “${run.title.replace(/[^\w -]/g, "")}”`],
])("the law '%s' catches a host that breaks it", async (words, spoil) => {
  const law = reportLaws((run, now) => spoil(describeRun(run, now), run)).find(({ name }) => name.includes(words));
  await expect(law.run()).rejects.toThrow(/Counterexample/);
});
