import { afterAttempt, messageVerdict, nextMessageState, planDelivery } from "@runwarden/delivery-resilience/plain";
import { ConnectivityState } from "@runwarden/subordinate-connectivity";
import { admit, canWork, connectivity } from "@runwarden/subordinate-connectivity/plain";
import { connectivityFacts, connectivityLaws, deliveryLaws, messageLaws, register } from "@runwarden/testkit";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";

const expectCaught = (checks, law) =>
  expect(checks.find(({ name }) => name.includes(law)).run()).rejects.toThrow("Counterexample");

describe("connectivityLaws", () => {
  register(it, connectivityLaws({ canWork, admit }));
  describe("for a host with no admission", () => register(it, connectivityLaws({ canWork })));

  const misreading = (change) => ({
    canWork: (facts, now) => canWork({ ...facts, ...change(facts) }, now),
    admit: (facts, now) => admit({ ...facts, ...change(facts) }, now),
  });

  it.each([
    [
      "reads idle as offline",
      "is idle",
      misreading(({ busy, relayConnected }) => ({ relayConnected: relayConnected && !!busy })),
    ],
    ["reads busy as blocked", "is busy", misreading(({ busy }) => ({ incompatible: busy }))],
    ["always wants a runner", "needs no runner", misreading(() => ({ requiresRunner: true }))],
    ["trusts a sighting", "recent sighting", misreading(({ lastSeenAt }) => ({ relayConnected: !!lastSeenAt }))],
    [
      "takes unknown for true",
      "failed look",
      misreading(({ relayConnected }) => ({ relayConnected: !!relayConnected })),
    ],
    ["ignores the budget", "blocker", misreading(() => ({ budget: null }))],
    ["admits what status refuses", "exactly when", { ...misreading(() => ({ engine: null })), canWork }],
    ["queues everything", "free agent", misreading(() => ({ busy: true }))],
    ["starts a second driver", "busy agent queues", misreading(() => ({ busy: false }))],
    ["forgets the queue", "jumps", misreading(() => ({ queued: 0 }))],
  ])("catches a host that %s", (_, law, host) => expectCaught(connectivityLaws(host), law));

  it("generates facts in every state", async () => {
    const sample = await fc.sample(connectivityFacts(1e9), { seed: 1, numRuns: 500 });
    const seen = Array.from(sample, (facts) => connectivity(facts, 1e9).state);
    expect(new Set(seen)).toEqual(new Set(ConnectivityState.literals));
  });
});

describe("deliveryLaws", () => {
  const sender =
    ({ reads = {}, rewrite = (request) => request } = {}) =>
    async (request, attempt) => {
      const plan = planDelivery(rewrite(request));
      let step = plan.tiers[0] ? { action: "next", tier: plan.tiers[0] } : { state: "failed" };
      while (step.action === "next") {
        const result = await attempt(step.tier);
        step = afterAttempt(plan, step.tier, reads[result] ?? result);
      }
      return step.state;
    };

  register(it, deliveryLaws(sender()));

  it.each([
    ["falls through on a timeout", "timeout", { reads: { unknown: "refused" } }],
    ["falls through at a dialog", "held", { reads: { held: "refused" } }],
    ["resends without a receipt", "written again", { reads: { sent: "refused" } }],
    ["calls accepted delivered", "claims exactly", { reads: { accepted: "consumed" } }],
    [
      "obeys a stored hint strictly",
      "whatever the hint",
      { rewrite: (request) => ({ ...request, strict: request.strict ?? request.hint }) },
    ],
    ["softens a strict tier", "no fallback", { rewrite: ({ strict, available }) => ({ hint: strict, available }) }],
  ])("catches a sender that %s", (_, law, fault) => expectCaught(deliveryLaws(sender(fault)), law));

  it("fails a sender that never stops, instead of hanging", () =>
    expectCaught(
      deliveryLaws(async (_, attempt) => {
        for (;;) await attempt("tmux");
      }),
      "timeout",
    ));
});

describe("messageLaws", () => {
  const ours = { nextMessageState, messageVerdict };
  const moving = (move) => ({
    ...ours,
    nextMessageState: (state, event) => move(state, event) || nextMessageState(state, event),
  });
  const judging = (judge) => ({
    ...ours,
    messageVerdict: (message, now) => ({ ...messageVerdict(message, now), ...judge(message, now) }),
  });

  register(it, messageLaws(ours));

  it.each([
    ["lets the last receipt win", "any order", moving((_, event) => event === "sent" && event)],
    ["ignores a late receipt", "corrects", moving((state) => state === "failed" && state)],
    ["ignores a drop", "dropped", moving((state, event) => event === "dropped" && state)],
    ["expires a written message", "expires", judging(({ expiresAt }, now) => ({ expire: now >= expiresAt }))],
    [
      "trusts a tier that cannot confirm",
      "person is told",
      judging(({ confirms, state }) => !confirms && state === "sent" && { needsYou: false }),
    ],
  ])("catches a host that %s", (_, law, host) => expectCaught(messageLaws(host), law));
});
