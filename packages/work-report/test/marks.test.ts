import { marksFor } from "@runwarden/work-report/plain/overview";
import { describe, expect, it } from "vitest";
import { fold, HOUR, MINUTE, NOW, stalled, working } from "./fixtures.ts";

const only = (facts, now = NOW, options = undefined) => {
  const marks = marksFor(facts, now, options);
  expect(marks).toHaveLength(1);
  return marks[0];
};
const alive = { id: "r", agent: "api", status: "running", lastAliveAt: NOW };
const message = { id: "m", to: "api", state: "failed", needsYou: true, explanation: "No tier", retries: 0 };
const filing = { id: "f", agent: "api", repository: "a/b", title: "Bug", state: "pending", since: NOW, why: "502" };
const command = { id: "c", run: "r", starts: false, agent: "api", since: NOW, why: null };
const old = NOW - 7 * HOUR;

/** Cause, the facts that raise it, the change that makes it a new episode, its message and its action. */
const RUNS = [
  ["stalled", { streams: true, lastActivityAt: old }, { lastActivityAt: old + 1 }, "is stalled", "cancel"],
  ["unreadable", { status: "odd" }, { status: "odder" }, "has facts that cannot be read", "dismiss"],
  [
    "person",
    { waitingReason: "human", waitingSince: old, waitingDetail: "Push?" },
    { waitingDetail: "Force?" },
    "waits for a person's answer (“Push?”)",
    "answer",
  ],
  ["person", { waitingReason: "engine_auth" }, { lastProgressAt: old }, "waits for a person to sign in", "dismiss"],
  [
    "cancel_unconfirmed",
    { cancelRequestedAt: old },
    { cancelRequestedAt: old + 1 },
    "has not confirmed its cancel",
    "unstick",
  ],
  [
    "distant_deadline",
    { waitingReason: "engine_limit", waitingSince: NOW, waitingUntil: NOW + 9 * HOUR },
    { waitingSince: NOW - 1 },
    "is paused until a distant deadline",
    "cancel",
  ],
  [
    "long_park",
    { waitingReason: "lunch", lastProgressAt: old },
    { waitingReason: "dinner" },
    "has been paused for too long",
    "cancel",
  ],
  [
    "long_queue",
    { status: "queued", startedAt: old },
    { startedAt: old + 1 },
    "has been queued for too long",
    "cancel",
  ],
  [
    "repeating",
    { fingerprint: "a", repeats: 10 },
    { fingerprint: "b" },
    "keeps repeating itself with the same results",
    "cancel",
  ],
  [
    "long_quiet",
    { startedAt: old },
    { lastProgressAt: old + 1 },
    "is alive but has shown no progress for too long",
    "cancel",
  ],
  ["resume_failed", { failedResumes: 3 }, { startedAt: NOW }, "keeps failing to resume after a usage limit", "cancel"],
  [
    "outlived",
    { status: "interrupted", inferred: true, outlived: true, endedAt: old },
    { endedAt: NOW },
    "was given up, but its engine still has it and takes no other work",
    "cancel",
  ],
  [
    "person",
    { waitingReason: "human", waitingSince: old, answerable: false },
    { waitingSince: NOW },
    "waits for a person's answer",
    "dismiss",
  ],
  [
    "interrupted",
    { status: "interrupted", inferred: true, endedAt: old },
    { endedAt: NOW },
    "reported no ending and was closed as interrupted",
    "dismiss",
  ],
];

describe("marksFor", () => {
  it.each(RUNS)("marks a run for %s, once an episode", (cause, facts, anew, words, action) => {
    const run = { ...alive, ...facts };
    const mark = only({ runs: [run] });
    expect(mark).toEqual({
      key: expect.stringMatching(new RegExp(`^${cause}-[a-z0-9]{10}$`)),
      subject: { kind: "run", id: "r" },
      agent: "api",
      cause,
      episode: expect.any(String),
      message: `Run r ${words}.`,
      action,
    });
    expect(only({ runs: [{ ...run, lastAliveAt: NOW + HOUR }] }, NOW + HOUR)).toEqual(mark);
    expect(only({ runs: [{ ...run, ...anew }] }).key).not.toBe(mark.key);
  });

  it("calls for nothing when all is well", () => {
    const runs = [
      { ...working, failedResumes: 2, inferred: true },
      { id: "a", status: "interrupted", failedResumes: 3 },
      { id: "b", status: "cancelled", inferred: true },
    ];
    const filings = [{ ...filing, why: null, since: NOW - 5 * MINUTE }];
    expect(marksFor({ runs, filings, messages: [{ ...message, needsYou: false }] }, NOW)).toEqual([]);
    expect(marksFor({}, NOW)).toEqual([]);
  });

  it("takes a second approval for a new episode, and the same one asked again for the old", () => {
    const ask = (id, at) => ({ type: "parked", reason: "human", id, detail: "Run it?", at });
    const first = fold([{ type: "started", at: NOW }, ask("a", NOW)]);
    const keyOf = (run) => only({ runs: [{ ...run, id: "r" }] }, NOW + MINUTE).key;
    expect(keyOf(fold([{ type: "activity", at: NOW + 1 }, ask("a", NOW + 2)], first))).toBe(keyOf(first));
    const second = fold([ask("b", NOW + 1)], first);
    expect(keyOf(second)).not.toBe(keyOf(first));
    expect(keyOf(fold([ask("c", NOW + 1)], second))).not.toBe(keyOf(second));
    expect(keyOf(fold([{ type: "resumed", at: NOW + 1 }, ask("a", NOW + 2)], first))).not.toBe(keyOf(first));
  });

  it("keeps one episode when a hung run then falls silent, and starts one when a revived run dies again", () => {
    const keyOf = (run, now) => only({ runs: [{ ...stalled, ...run }] }, now).key;
    const operations = [{ id: "o", name: "n", budgetMs: 0, since: old, spentMs: 0 }];
    for (const hung of [{ streams: true }, { operations }]) {
      expect(keyOf({ ...hung, lastAliveAt: NOW }, NOW + HOUR)).toBe(keyOf({ ...hung, lastAliveAt: NOW }, NOW));
    }
    expect(keyOf({ lastAliveAt: NOW }, NOW + HOUR)).not.toBe(keyOf({}, NOW));
    const overdue = { waitingReason: "peer", waitingUntil: old };
    expect(keyOf({ ...overdue, lastAliveAt: NOW }, NOW)).toBe(keyOf(overdue, NOW));
  });

  it.each([
    [{ probe: "offline", probedAt: NOW, agent: "api" }, "unreachable", "unstick"],
    [{ probe: "offline", probedAt: NOW }, "unreachable", "cancel"],
    [{ cancelRequestedAt: NOW, agent: "api" }, "stalled", "unstick"],
    [{ cancelRequestedAt: NOW }, "stalled", "dismiss"],
  ])("offers an action that can work: %#", (facts, cause, action) => {
    expect(only({ runs: [{ ...stalled, ...facts }] })).toMatchObject({ cause, action, agent: facts.agent ?? null });
  });

  it.each([
    ["message", message, "message_failed", "Message m to api failed: “No tier”.", "retry"],
    [
      "message",
      { ...message, state: "expired", explanation: null },
      "message_expired",
      "Message m to api expired.",
      "retry",
    ],
    ["message", { ...message, state: "sent" }, "message_overdue", "Message m to api is overdue: “No tier”.", "retry"],
    [
      "filing",
      filing,
      "filing_pending",
      "An issue for a/b is not filed yet and will be tried again: “502”. Its title is “Bug”.",
      "retry",
    ],
    [
      "filing",
      { ...filing, why: null, since: NOW - 5 * MINUTE - 1, repository: "x a/b" },
      "filing_pending",
      "An issue for “x a/b” is not filed yet and will be tried again. Its title is “Bug”.",
      "retry",
    ],
    [
      "filing",
      { ...filing, state: "needs-consent", why: null },
      "filing_consent",
      "An issue for a/b is not filed: it needs the owner's consent. Its title is “Bug”.",
      "consent",
    ],
    [
      "filing",
      { ...filing, state: "failed" },
      "filing_failed",
      "An issue for a/b could not be filed: “502”. Its title is “Bug”.",
      "retry",
    ],
    ["command", command, "command_held", "The runner of api has not taken an order for run r.", "unstick"],
    [
      "command",
      { ...command, why: "down" },
      "command_held",
      "The runner of api has not taken an order for run r: “down”.",
      "unstick",
    ],
  ])("marks a %s that is held or lost: %#", (kind, facts, cause, words, action) => {
    const mark = only({ [`${kind}s`]: [facts] });
    expect(mark).toMatchObject({ subject: { kind, id: facts.id }, agent: "api", cause, message: words, action });
    const anew = kind === "message" ? { retries: 1 } : { since: 0 };
    expect(only({ [`${kind}s`]: [{ ...facts, ...anew }] }).key).not.toBe(mark.key);
  });

  it.each([
    ["acme/app", "acme/app"],
    ["acme/app is fine", "“acme/app is fine”"],
  ])("names the repository %j as %s", (repository, shown) => {
    expect(only({ filings: [{ ...filing, repository }] }).message).toContain(`for ${shown} is not filed`);
  });

  it("offers to cancel a run whose start is held", () => {
    const mark = only({ commands: [{ ...command, starts: true }] });
    expect(mark).toMatchObject({ cause: "command_held", subject: { kind: "run", id: "r" }, action: "cancel" });
  });

  it("judges each run by its agent's policy", () => {
    const runs = [
      { ...stalled, agent: "slow" },
      { ...stalled, id: "b", title: "Ship" },
    ];
    const policyFor = (name) => (name === "slow" ? { stalledAfterMs: HOUR } : undefined);
    expect(only({ runs }, NOW, { policyFor }).message).toBe("Run b is stalled. Its title is “Ship”.");
  });

  it("gives 20,000 similar runs 20,000 keys", () => {
    const runs = Array.from({ length: 20_000 }, (_, n) => ({ ...stalled, id: `r-${n}` }));
    expect(new Set(marksFor({ runs }, NOW).map((mark) => mark.key)).size).toBe(runs.length);
  });

  it("keeps its keys from one release to the next, since dismissals are stored under them", () => {
    expect(only({ runs: [stalled] }).key).toBe("stalled-tuxdcsebqx");
  });
});

describe("what a hub knows besides the facts", () => {
  const asking = { ...alive, waitingReason: "human", waitingSince: old };
  const unreachable = { ...alive, lastAliveAt: old, probe: "offline", probedAt: NOW };
  const swept = { ...alive, status: "interrupted", inferred: true, endedAt: old };
  const refused = (order, at = NOW) => ({ refused: { order, why: "No such request", at } });

  // biome-ignore format: a table
  it.each([
    ["an unreachable run that holds its claim", unreachable, [["unreachable", "unstick"]]],
    ["an unreachable run that holds no claim", { ...unreachable, claimed: false }, [["unreachable", "cancel"]]],
    ["a stopping run that holds no claim", { ...alive, cancelRequestedAt: old, claimed: false }, [["cancel_unconfirmed", "dismiss"]]],
    ["a held run, however long it has queued", { ...alive, status: "queued", startedAt: old, held: true }, [["restored", "retry"]]],
    ["a held run with a question", { ...asking, held: true }, [["restored", "retry"]]],
    ["a failure that nobody heard of", { ...alive, status: "failed", unheard: true }, [["failed", "dismiss"]]],
    ["an interruption that nobody heard of", { ...alive, status: "interrupted", unheard: true }, [["interrupted", "dismiss"]]],
    ["a swept run that nobody heard of", { ...swept, unheard: true }, [["interrupted", "dismiss"]]],
    ["a failure that its lead heard of", { ...alive, status: "failed" }, []],
    ["a run that a person released", { ...swept, released: true }, []],
    ["an outlived run that was told to stop", { ...swept, outlived: true, cancelRequestedAt: old }, [["outlived", "dismiss"]]],
    ["a refused allow", { ...asking, ...refused("allow") }, [["person", "answer"]]],
    ["a refused deny", { ...asking, ...refused("deny") }, [["person", "dismiss"]]],
    ["a refused cancel", { ...asking, ...refused("cancel") }, [["person", "answer"], ["cancel_refused", "dismiss"]]],
    ["a refused cancel of a run that has ended since", { ...alive, status: "completed", ...refused("cancel") }, []],
  ])("marks %s", (_, run, expected) => {
    expect(marksFor({ runs: [run] }, NOW).map(({ cause, action }) => [cause, action])).toEqual(expected);
  });

  it("asks a question anew each time that its answer is refused, and says why", () => {
    const marks = [{}, refused("allow", old), refused("allow")].map((more) => only({ runs: [{ ...asking, ...more }] }));
    expect(new Set(marks.map(({ key }) => key)).size).toBe(3);
    expect(marks[2].message).toBe(
      "Run r waits for a person's answer. The answer allow was refused: “No such request”.",
    );
  });

  it("quotes the outcome of a failure that nobody heard of", () => {
    const run = { ...alive, status: "failed", outcome: "Out of disk", unheard: true };
    expect(only({ runs: [run] }).message).toBe("Run r failed: “Out of disk”.");
  });

  it("offers no retry for the message or filing of a removed agent", () => {
    expect(only({ messages: [{ ...message, orphaned: true }] }).action).toBe("dismiss");
    expect(only({ filings: [{ ...filing, orphaned: true }] }).action).toBe("dismiss");
  });
});
