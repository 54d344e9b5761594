import type { AdmissionFacts } from "@runwarden/subordinate-connectivity/plain";
import * as fc from "fast-check";

type Blockers = Pick<AdmissionFacts, "budget" | "engine" | "engineName" | "folderMissing" | "incompatible">;

const machine = fc.constantFrom(null, "studio", "laptop", " ");
const budget = { spent: 4.99, spendCeiling: 5, tokens: 999, tokenCeiling: 1000, enforced: true };

/** Facts that come close to blocking work, and do not. */
export const nearBlockers: fc.Arbitrary<Blockers> = fc.constantFrom<Blockers>(
  {},
  { budget },
  { budget: { ...budget, spent: 9, tokens: 9000, enforced: false } },
  { budget: { ...budget, spendCeiling: null, tokenCeiling: null } },
  { engine: "ready", engineName: "codex", folderMissing: null, incompatible: false },
);

export const blockers: fc.Arbitrary<Blockers> = fc.constantFrom<Blockers>(
  { budget: { ...budget, spent: 5 } },
  { budget: { ...budget, tokens: 1000 } },
  { engine: "signed-out", engineName: "codex" },
  { engine: "missing" },
  { folderMissing: "/srv/app" },
  { incompatible: true },
);

/** Every kind of link and load with no blocker, and sightings on both sides of the offline threshold. */
export const linkFacts = (now: number): fc.Arbitrary<AdmissionFacts> =>
  fc.record(
    {
      requiresRunner: fc.constantFrom(true, true, true, false),
      registered: fc.constantFrom(true, true, true, false),
      relayConnected: fc.constantFrom(true, false, false, "unknown" as const),
      node: machine,
      runnerVersion: fc.constantFrom(null, "1.2.0"),
      lastSeenAt: fc.option(fc.constantFrom(0, 89_999, 90_000, 86_400_000).map((age) => now - age)),
      pinnedNode: machine,
      liveNodeExcludedByPin: machine,
      busy: fc.boolean(),
      queued: fc.constantFrom(0, 0, 1, 2, 99, 100),
    },
    { requiredKeys: ["requiresRunner", "registered", "relayConnected"], noNullPrototype: true },
  );

/** Facts as of `now` that reach every connectivity state, every blocker and every admission. */
export const connectivityFacts = (now: number): fc.Arbitrary<AdmissionFacts> =>
  fc
    .tuple(linkFacts(now), fc.oneof(nearBlockers, nearBlockers, blockers))
    .map(([link, more]) => ({ ...link, ...more }));
