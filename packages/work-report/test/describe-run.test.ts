import { describeRun, runCard } from "@runwarden/work-report/plain";
import { describe, expect, it } from "vitest";
import { HOUR, MINUTE, NOW, SECOND, stalled, working } from "./fixtures.ts";

const alive = { status: "running", lastAliveAt: NOW };
const WORKING = "Working, not stalled: last sign of life 0 s ago.";
const parked = (waitingReason, more = {}) => ({ ...alive, waitingReason, waitingSince: NOW - 10 * MINUTE, ...more });
const paused = (what) => `Waiting, not stalled: paused for ${what}, 10 min so far`;

describe("describeRun", () => {
  it("calls a nine-minute instruction working, and gives its counter as no fraction", () => {
    const run = { ...working, title: "Fix it", instruction: 3, maxInstructions: 40, lastProgressAt: NOW - 9 * MINUTE };
    expect(describeRun(run, NOW)).toBe(
      "Working, not stalled: last sign of life 5 s ago. Run r-1 “Fix it” started 20 min ago. 3 instructions sent out of a cap of 40, with 9 min in the current one.",
    );
  });

  it.each([
    [stalled, "Stalled: no sign of life for 40 min. Needs you. Run r-2 started 40 min ago."],
    [
      { ...alive, streams: true, lastActivityAt: NOW - 16 * MINUTE },
      "Stalled: no activity or progress for 16 min. Needs you.",
    ],
    [
      { ...alive, probe: "absent", probedAt: NOW, absences: [NOW - 1, NOW] },
      "Stalled: two looks found its process gone, and no sign of life for 0 s. Needs you.",
    ],
    [
      { id: "q", status: "queued", startedAt: NOW - MINUTE, queuePosition: 2 },
      "Waiting, not stalled: queued for 1 min, at position 2. This is run q.",
    ],
    [
      { status: "queued", startedAt: NOW - 7 * HOUR },
      "Waiting, not stalled: queued for 7 h. Needs you: it has been queued for too long.",
    ],
    [
      parked("human", { waitingDetail: "Run rm?" }),
      `${paused("a person's answer (“Run rm?”)")}. Needs you: it cannot go on without a person.`,
    ],
    [parked(" engine_auth "), `${paused("a person to sign in")}. Needs you: it cannot go on without a person.`],
    [
      parked("engine_limit", { waitingUntil: NOW + 90 * MINUTE }),
      `${paused("a usage limit to reset")}; it is due to resume by itself in 1 h 30 min.`,
    ],
    [
      parked("peer", { waitingUntil: NOW - 6 * MINUTE, waitingPeer: "r-9" }),
      "Stalled: overdue in its wait for run r-9, 10 min so far; it was due to stop waiting 6 min ago. Needs you.",
    ],
    [parked("peer"), `${paused("another run")}.`],
    [parked("platform_interrupt", { waitingPeer: "r-9" }), `${paused("a platform interruption to pass")}.`],
    [parked("constructor"), `${paused("“constructor”")}.`],
    [
      { ...alive, status: "paused" },
      "Unknown: the status “paused” is not recognised. Needs you: it has facts that cannot be read.",
    ],
    [
      { status: "running", startedAt: NOW + HOUR },
      "Unknown: its last sign of life is dated 1 h ahead of the clock, so a clock is wrong or was set back. Needs you: it cannot be judged until the clock is right or it shows life again.",
    ],
    [
      { status: "running", startedAt: NOW / 1000 },
      "Unknown: one of its times is not epoch milliseconds, a Date, or ISO text with a zone. Needs you: it has facts that cannot be read.",
    ],
    [{ status: "running" }, "Unknown: it has no usable timestamp. Needs you: it has facts that cannot be read."],
    [
      { ...alive, lastAliveAt: NOW - 5 * MINUTE, probe: "offline", probedAt: NOW - 2 * MINUTE },
      "Unknown: it cannot be seen, with no sign of life for 5 min. The last look at it failed 2 min ago: do not infer that it is idle.",
    ],
    [
      { ...alive, lastAliveAt: NOW - HOUR, gaps: [{ from: NOW - HOUR, to: NOW }] },
      "Unknown: nobody was watching for a time, and it has shown no sign of life since.",
    ],
    [{ ...alive, cancelRequestedAt: NOW }, `${WORKING} Stopping: a cancel was asked for and is not confirmed.`],
    [
      { ...alive, operations: [{ id: "o", name: "npm test", budgetMs: null, since: NOW - 20 * MINUTE, spentMs: 0 }] },
      `${WORKING} The operation “npm test” has run for 20 min, within its budget.`,
    ],
    [{ ...alive, instruction: 1, title: " ", id: "" }, `${WORKING} 1 instruction sent.`],
    [{ ...alive, id: "stalled" }, `${WORKING} This is run “stalled”.`],
    [{ ...alive, id: "3/40" }, `${WORKING} This is run “3/40”.`],
    [{ ...alive, id: "install" }, `${WORKING} This is run install.`],
    [
      {
        ...working,
        status: "completed",
        outcome: "All green",
        endedAt: NOW - MINUTE,
        instruction: 2,
        lastProgressAt: NOW - HOUR,
        cancelRequestedAt: NOW,
        probe: "idle",
        probedAt: NOW,
      },
      "Ended. Completed, not verified. It said: “All green”. Run r-1 ended 1 min ago. 2 instructions sent.",
    ],
    [{ status: "failed", outcome: "success" }, "Ended. Failed: “success”."],
    [{ status: "cancelled" }, "Ended. Cancelled."],
    [{ status: "cancelled", outcome: "Cancelled." }, "Ended. Cancelled."],
    [{ status: "completed", outcome: " completed!\n" }, "Ended. Completed, not verified."],
    [{ status: "failed", outcome: "Completed." }, "Ended. Failed: “Completed.”"],
    [{ status: "interrupted", inferred: true }, "Ended. Interrupted (inferred: the run reported no ending)."],
  ])("puts the verdict first, with its evidence: %#", (run, report) => expect(describeRun(run, NOW)).toBe(report));

  it.each([
    [0, "0 s"],
    [MINUTE - 1, "59 s"],
    [MINUTE, "1 min"],
    [HOUR - 1, "59 min"],
    [HOUR, "1 h"],
    [48 * HOUR - 1, "47 h 59 min"],
    [48 * HOUR, "2 days"],
  ])("writes an age of %i ms as %s", (ms, words) => {
    expect(describeRun({ status: "cancelled", endedAt: NOW - ms }, NOW)).toMatch(`It ended ${words} ago.`);
  });

  it.each([
    ["working", 90 * SECOND, "codex", " The engine (codex) was seen working 1 min ago."],
    ["idle", 0, undefined, " The engine was seen idle 0 s ago."],
    ["working", 90 * SECOND + 1, "codex", ""],
    ["working", -MINUTE - 1, "codex", ""],
    [null, 0, "codex", ""],
    ["error", SECOND, "codex", " The last look at it failed 1 s ago: do not infer that it is idle."],
    ["error", 90 * SECOND + 1, "codex", ""],
  ])("speaks of a %s probe %i ms old only while it holds", (probe, age, engine, words) => {
    expect(describeRun({ ...alive, probe, probedAt: NOW - age }, NOW, { engine })).toBe(WORKING + words);
  });

  it("follows the host's policy", () => {
    expect(describeRun(stalled, NOW, { policy: { stalledAfterMs: HOUR } })).toMatch(/^Working/);
  });

  it("adds the wall clock in the owner's zone, right for every minute and zone", () => {
    const at = (ms, timeZone) => describeRun({ status: "cancelled", endedAt: NOW - ms }, NOW, { timeZone });
    expect(at(0, "Asia/Kolkata")).toMatch(/ended 0 s ago \(15 Jan(,| at) 17:30 GMT\+5:30\)/);
    expect(at(1, "Asia/Kolkata")).toContain("17:29");
    for (let minutes = 0; minutes < 700; minutes++) {
      expect(at(minutes * MINUTE, "UTC")).toContain(new Date(NOW - minutes * MINUTE).toISOString().slice(11, 16));
    }
    expect(at(1e18, "UTC")).toBe("Ended. Cancelled.");
    expect(describeRun(parked("ci", { waitingUntil: 1e18 }), NOW, { timeZone: "UTC" })).toMatch(/in \d+ days\. /);
  });

  it("gives ages alone for a zone that it does not know", () => {
    expect(describeRun(working, NOW, { timeZone: "Europe/Lodnon" })).toBe(describeRun(working, NOW));
  });
});

describe("runCard", () => {
  it("gives any kind of run the same card", () => {
    const run = { ...working, kind: "pipeline", agent: "api", title: "<b>Ship</b>", progress: "\x1b[1mlinting" };
    expect(runCard({ ...run, endedAt: NOW, waitingDetail: "old" }, NOW)).toEqual({
      id: "r-1",
      kind: "pipeline",
      agent: "api",
      parent: null,
      done: null,
      caveats: [],
      title: "‹b›Ship‹/b›",
      status: "running",
      health: "working",
      reason: "alive",
      needsYou: false,
      stopping: false,
      progress: "“linting”",
      outcome: null,
      question: null,
      startedAt: working.startedAt,
      endedAt: null,
      report: describeRun(run, NOW),
    });
  });

  it.each([
    [parked("human", { waitingDetail: "Push?" }), { question: "“Push?”", needsYou: true, kind: null, title: null }],
    [parked("peer", { waitingDetail: "review" }), { question: null, agent: null, startedAt: null }],
    [{ ...working, cancelRequestedAt: NOW }, { stopping: true }],
    [{ ...working, status: "queued" }, { startedAt: null }],
    [
      { ...working, status: "cancelled", cancelRequestedAt: NOW, endedAt: NOW, progress: "late", outcome: "bye" },
      { stopping: false, progress: null, outcome: "Cancelled: “bye”", endedAt: NOW },
    ],
    [{ status: "failed", endedAt: Number.NaN }, { endedAt: null }],
  ])("shows only what holds now: %#", (run, card) => expect(runCard({ id: "r", ...run }, NOW)).toMatchObject(card));
});
