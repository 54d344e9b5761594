import { applyRunEvent } from "@runwarden/run-health/plain";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { openBacklog } from "../src/spool/backlog.ts";
import { journalCapacity, openJournal } from "../src/spool/journal.ts";
import { openRecords } from "../src/spool/records.ts";
import { makeMemorySpool } from "../src/spool/spool.ts";
import { thin } from "../src/spool/thin.ts";

it("thinning never changes which operations are open, or when the run was last alive", async () => {
  const id = fc.nat(50).map(String);
  const event = fc.oneof(
    fc.record({ type: fc.constantFrom("operation_started", "operation_ended"), id, name: fc.constant("Bash") }),
    fc.record({ type: fc.constantFrom("heartbeat", "activity") }),
  );
  const history = fc.array(event, { maxLength: 300, size: "max" });
  const view = (entries) => {
    const facts = entries.reduce((run, { at, report }) => applyRunEvent(run, { ...report.event, at }), undefined);
    return [(facts?.operations ?? []).map((open) => open.id).sort(), facts?.lastAliveAt, facts?.lastActivityAt];
  };
  await fc.assert(
    fc.property(history, fc.nat(300), (events, cut) => {
      const all = events.map((event, at) => ({ at, report: { type: "event", run: "r", event } }));
      const [sent, unsent] = [all.slice(0, cut), all.slice(cut)];
      expect(view([...sent, ...thin(unsent).filter(Boolean)])).toEqual(view(all));
    }),
    { seed: 3, numRuns: 150 },
  );
});

it("gives the hub each stored report once and in order, through crashes and lost frames", async () => {
  const steps = fc.array(fc.constantFrom("append", "append", "send", "lose frame", "lose ack", "crash"), {
    size: "+1",
  });
  await fc.assert(
    fc.property(steps, (script) => {
      const spool = makeMemorySpool();
      const [made, hub] = [[], []];
      let records = openRecords(spool, () => {});
      let backlog = openBacklog(records);
      for (const step of [...script, "send"]) {
        if (step === "append") {
          made.push(`m${made.length}`);
          backlog.append({ type: "receipt", message: made.at(-1), state: "consumed" }, 0);
          records.flush();
        } else if (step === "crash") {
          records = openRecords(spool, () => {});
          backlog = openBacklog(records);
        } else {
          backlog.acknowledge(hub.length);
          const frame = backlog.nextFrame(0);
          records.flush();
          if (step !== "lose frame") for (const { seq, report } of frame) expect(hub.push(report.message)).toBe(seq);
          if (step === "send") backlog.acknowledge(hub.length);
        }
      }
      expect(hub).toEqual(made);
    }),
    { seed: 4, numRuns: 200 },
  );
});

it("bounds the journal, and doubts an unconfirmed message that it has to forget", () => {
  const reports = [];
  const journal = openJournal(
    openRecords(makeMemorySpool(), () => {}),
    (report) => reports.push(report),
  );
  const entry = { agent: "dev", round: 0, result: { outcome: "done" }, unconfirmed: true };
  for (let n = 0; n <= journalCapacity; n++) journal.record(`m${n}`, entry);
  expect([journal.answer("m0", 0), journal.answer("m1", 0)]).toEqual([undefined, { outcome: "done" }]);
  expect(reports).toEqual([{ type: "receipt", message: "m0", state: "doubted" }]);
});
