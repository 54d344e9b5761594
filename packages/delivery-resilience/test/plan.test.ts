import {
  afterAttempt,
  eligibleTiers,
  planDelivery,
  resilientDeliveryMethod,
} from "@runwarden/delivery-resilience/plain";
import { describe, expect, it } from "vitest";

describe("resilientDeliveryMethod", () => {
  it("turns a stored supervisor into auto", () => {
    expect(resilientDeliveryMethod("supervisor")).toBe("auto");
  });

  it.each(["auto", "tmux", "Supervisor", "", "pigeon", null, undefined])("leaves %j alone", (stored) => {
    expect(resilientDeliveryMethod(stored)).toBe(stored);
  });
});

describe("eligibleTiers", () => {
  it.each([
    [{}, []],
    [{ protocol: "app-server", pty: true }, ["app-server"]],
    [{ protocol: "app-server", pane: "%3" }, ["app-server", "tmux"]],
    [{ protocol: "stream-json", channels: true }, ["stream-json", "channels"]],
    [{ protocol: "acp", channels: false, pane: " " }, ["acp"]],
    [{ protocol: " ", pty: true, channels: true, pane: "%0" }, ["supervisor", "channels", "tmux"]],
    [{ protocol: null, pty: false, pane: "%0" }, ["tmux"]],
    [{ protocol: "grpc", pty: true, pane: "%0" }, ["tmux", "grpc"]],
  ])("gives a launch of %j the tiers %j", (launch, tiers) => {
    expect(eligibleTiers(launch)).toEqual(tiers);
  });
});

describe("planDelivery", () => {
  const available = ["tmux", "app-server"];

  it("orders our tiers best first, then the host's as given, each once", () => {
    expect(
      planDelivery({
        available: ["z", "tmux", "channels", "a", "supervisor", "acp", "z", "stream-json", "app-server", "tmux"],
      }),
    ).toEqual({
      tiers: ["app-server", "stream-json", "acp", "supervisor", "channels", "tmux", "z", "a"],
      skipped: [],
    });
  });

  it.each([undefined, null, "", " ", "auto"])("takes %j for no preference", (none) => {
    expect(planDelivery({ hint: none, strict: none, available })).toEqual({
      tiers: ["app-server", "tmux"],
      skipped: [],
    });
  });

  it("puts a live hint first and keeps the fallbacks", () => {
    expect(planDelivery({ hint: " tmux ", available })).toEqual({ tiers: ["tmux", "app-server"], skipped: [] });
  });

  it.each(["supervisor", "pigeon"])("falls through a stale hint of %s, and says so", (hint) => {
    expect(planDelivery({ hint, available })).toEqual({
      tiers: ["app-server", "tmux"],
      skipped: [{ tier: hint, reason: `The hinted tier ${hint} is not available (available: app-server, tmux).` }],
    });
  });

  it("gives a strict tier no fallback, whatever the hint", () => {
    expect(planDelivery({ strict: "tmux", hint: "app-server", available })).toEqual({ tiers: ["tmux"], skipped: [] });
  });

  it("plans nothing when the strict tier is missing, and names the cause", () => {
    expect(planDelivery({ strict: "supervisor", hint: "tmux", available })).toEqual({
      tiers: [],
      skipped: [{ tier: "supervisor", reason: expect.stringContaining("requested tier supervisor is not available") }],
    });
    expect(planDelivery({ strict: "acp", available: [] }).skipped[0].reason).toContain("(available: none)");
  });
});

describe("afterAttempt", () => {
  it.each([
    ["acp", "refused", { action: "next", state: "queued", tier: "tmux" }],
    ["tmux", "refused", { action: "fail", state: "failed" }],
    ["acp", "held", { action: "hold", state: "queued" }],
    ["tmux", "held", { action: "hold", state: "queued" }],
    ["acp", "unknown", { action: "done", state: "sent" }],
    ["acp", "sent", { action: "done", state: "sent" }],
    ["acp", "accepted", { action: "done", state: "accepted" }],
    ["acp", "consumed", { action: "done", state: "consumed" }],
    ["acp", "a result from a newer runner", { action: "done", state: "sent" }],
  ])("after %s answers %s", (tier, result, step) => {
    expect(afterAttempt({ tiers: ["acp", "tmux"] }, tier, result)).toEqual(step);
  });

  it("cannot loop on a host's plan that repeats a tier", () => {
    expect(afterAttempt({ tiers: ["acp", "acp"] }, "acp", "refused").action).toBe("fail");
  });
});
