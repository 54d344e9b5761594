import { admit, canWork, connectivity } from "@runwarden/subordinate-connectivity/plain";
import { describe, expect, it } from "vitest";

const now = 1_800_000_000_000;
const offline = { requiresRunner: true, registered: true, relayConnected: false, node: "studio" };
const attached = { ...offline, relayConnected: true };
const pin = { pinnedNode: "laptop", liveNodeExcludedByPin: "server" };
const budget = { spent: 0, spendCeiling: 5, tokens: 0, tokenCeiling: 1000, enforced: true };

describe("connectivity", () => {
  // Each row also satisfies the rows below it, so the table pins their order.
  const below = { ...offline, ...pin, registered: false };
  it.each([
    ["not-required", { ...below, relayConnected: "unknown", requiresRunner: false }, true, null, /needs no runner/],
    ["unknown", { ...below, relayConnected: "unknown" }, false, null, /look again/],
    ["attached", { ...below, relayConnected: true }, true, null, /^Ready for work: connected on studio/],
    ["never-registered", below, false, "rw runner", /has ever connected/],
    ["pinned-machine-offline", { ...offline, ...pin }, false, null, /pinned to laptop.*to server/],
    ["runner-offline", offline, false, "rw runner", /studio is offline/],
    [
      "machine-online-agent-detached",
      { ...offline, lastSeenAt: now },
      false,
      "rw runner --force",
      /studio was just seen/,
    ],
  ])("says %s", (state, facts, works, remedy, message) => {
    expect(connectivity(facts, now, { runnerCommand: "rw runner" })).toMatchObject({
      state,
      canWork: works,
      remedy,
      message: expect.stringMatching(message),
    });
    expect(canWork(facts, now)).toBe(works);
  });

  it("reports the machine, version and last sighting", () => {
    expect(connectivity({ ...attached, node: " studio\n", runnerVersion: "1.2.0", lastSeenAt: now - 1 }, now)).toEqual({
      requiresRunner: true,
      state: "attached",
      canWork: true,
      node: "studio",
      runnerVersion: "1.2.0",
      lastSeenAt: now - 1,
      message: expect.any(String),
      remedy: null,
    });
  });

  it.each([
    [89_999, undefined, "machine-online-agent-detached"],
    [90_000, undefined, "runner-offline"],
    [90_001, undefined, "runner-offline"],
    [499, 500, "machine-online-agent-detached"],
    [500, 500, "runner-offline"],
    [0, 0, "runner-offline"],
    [-60_000, undefined, "machine-online-agent-detached"],
  ])("seen %d ms ago with a threshold of %s is %s", (age, offlineAfterMs, state) => {
    expect(connectivity({ ...offline, lastSeenAt: now - age }, now, { offlineAfterMs }).state).toBe(state);
  });

  it.each([now + 60_001, Number.NaN, Infinity, -Infinity, null, undefined])(
    "takes a stamp of %s for no evidence",
    (lastSeenAt) => {
      expect(connectivity({ ...offline, lastSeenAt }, now)).toMatchObject({
        state: "runner-offline",
        lastSeenAt: null,
      });
    },
  );

  it("does not read never seen as seen at the epoch", () => {
    expect(connectivity(offline, 1).state).toBe("runner-offline");
  });

  it.each([
    ["laptop", " laptop "],
    [" ", "server"],
    ["laptop", ""],
    [null, "server"],
  ])("does not blame a pin to %j when %j is live", (pinnedNode, liveNodeExcludedByPin) => {
    expect(connectivity({ ...offline, pinnedNode, liveNodeExcludedByPin }, now).state).toBe("runner-offline");
  });

  it("sends the owner to the pinned machine, not the last one seen", () => {
    expect(connectivity({ ...offline, pinnedNode: "laptop" }, now).message).toContain("on laptop is offline");
  });

  it("treats blank names as absent", () => {
    expect(connectivity({ ...offline, node: " ", runnerVersion: "" }, now, { runnerCommand: " " })).toMatchObject({
      node: null,
      runnerVersion: null,
      message: expect.stringContaining("the agent's machine"),
      remedy: "runwarden runner",
    });
  });
});

describe("blockers", () => {
  it.each([
    [{ budget: { ...budget, spent: 5 } }, /^The 24 h spend budget is used up \(5 of 5\)\. Raise it/],
    [{ budget: { ...budget, spent: 0.1 + 0.2, spendCeiling: 0.3 } }, /\(0\.3 of 0\.3\)/],
    [{ budget: { ...budget, spendCeiling: 0 } }, /\(0 of 0\)/],
    [{ budget: { ...budget, tokens: 1000 } }, /token budget is used up \(1000 of 1000\)/],
    [{ budget: { ...budget, tokens: 1001 } }, /\(1001 of 1000\)/],
    [{ engine: "signed-out", engineName: "codex" }, /^codex is signed out on studio\. Sign in/],
    [{ engine: "missing" }, /^The engine was not found on studio\. Install/],
    [{ folderMissing: "/srv/app" }, /\/srv\/app is missing on studio\. Create/],
    [{ incompatible: true }, /incompatible.*Install the same version/],
    [{ engine: "not-offered" }, /not set up to run this agent.*Add the agent there/],
    [{ engine: "missing", folderMissing: "/srv/app" }, /PATH\. The work folder/],
  ])("%j stops work and leaves the state alone", (blocker, message) => {
    for (const facts of [attached, offline, { ...offline, requiresRunner: false }])
      expect(connectivity({ ...facts, ...blocker }, now)).toEqual({
        ...connectivity(facts, now),
        canWork: false,
        message: expect.stringMatching(message),
      });
  });

  it.each([
    { budget: { ...budget, spent: 4.999, tokens: 999 } },
    { budget: { ...budget, spent: 9, tokens: 9000, enforced: false } },
    { budget: { spent: 9, tokens: 9000, spendCeiling: null, enforced: true } },
    { budget: null, engine: "ready", folderMissing: " ", incompatible: false },
  ])("%j blocks nothing", (facts) => {
    expect(connectivity({ ...attached, ...facts }, now)).toEqual(connectivity(attached, now));
  });
});

describe("admit", () => {
  it.each([
    [{}, undefined, "start", null, /starts now/],
    [{ busy: false, queued: 0 }, 0, "start", null, /starts now/],
    [{ busy: true }, undefined, "queue", 1, /busy.*position 1 /],
    [{ busy: false, queued: 1 }, undefined, "queue", 2, /Earlier work.*position 2 /],
    [{ busy: true, queued: 99 }, undefined, "queue", 100, /position 100 /],
    [{ busy: true, queued: 100 }, undefined, "refuse", null, /limit of 100\./],
    [{ queued: 4 }, 3, "refuse", null, /limit of 3\./],
    [{ busy: true }, 0, "refuse", null, /limit of 0\./],
  ])("given %j and a limit of %s says %s", (load, maxQueued, action, position, reason) => {
    expect(admit({ ...attached, ...load }, now, { maxQueued })).toEqual({
      action,
      position,
      reason: expect.stringMatching(reason),
      remedy: null,
    });
  });

  it("refuses an offline agent with the message and remedy that status shows", () => {
    const facts = { ...offline, busy: true, lastSeenAt: now - 10 };
    const options = { runnerCommand: "rw runner", offlineAfterMs: 10 };
    expect(admit(facts, now, options)).toEqual({
      action: "refuse",
      reason: connectivity(facts, now, options).message,
      position: null,
      remedy: "rw runner",
    });
  });
});
