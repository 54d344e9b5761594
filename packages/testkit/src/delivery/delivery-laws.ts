import type { AttemptResult, DeliveryRequest, MessageState, Tier } from "@runwarden/delivery-resilience/plain";
import type { Check } from "../check.ts";
import { law } from "../law.ts";
import { deliveryFaults } from "./delivery-faults.ts";

/** A host's sender: one pass over its tiers, writing through `attempt`. It answers with the message's new state. */
export type DeliveryHost = (
  request: DeliveryRequest,
  attempt: (tier: Tier) => Promise<AttemptResult>,
) => Promise<MessageState>;

interface Pass extends DeliveryRequest {
  readonly tried: ReadonlyArray<Tier>;
  readonly answers: ReadonlyArray<AttemptResult>;
  readonly state: MessageState;
}

const stateAfter: Record<AttemptResult, MessageState> = {
  refused: "failed",
  held: "queued",
  unknown: "sent",
  sent: "sent",
  accepted: "accepted",
  consumed: "consumed",
};

/** A sender that loops on a refusing tier would otherwise hang the test instead of failing it. */
const maxAttempts = 100;

const stopsAt =
  (...results: ReadonlyArray<AttemptResult>) =>
  ({ answers }: Pass): boolean =>
    !answers.slice(0, -1).some((answer) => results.includes(answer));

const laws: Record<string, (pass: Pass) => boolean> = {
  "a timeout never falls through to another tier": stopsAt("unknown"),
  "a held message is tried on no other tier": stopsAt("held"),
  "a written message is not written again": stopsAt("sent", "accepted", "consumed"),
  "a strict tier has no fallback": ({ strict, tried }) => !strict || tried.every((tier) => tier === strict),
  "a message fails only after every tier that it may use has refused, whatever the hint": ({
    strict,
    available,
    tried,
    state,
  }) => state !== "failed" || available.every((tier) => tried.includes(tier) || (!!strict && tier !== strict)),
  "the state claims exactly what the last attempt showed": ({ answers, state }) =>
    state === stateAfter[answers.at(-1) ?? "refused"],
};

/** Runs a sender against scripted tiers. A tier that is not available refuses. */
export const deliveryLaws = (deliver: DeliveryHost): ReadonlyArray<Check> =>
  Object.entries(laws).map(([name, holds]) =>
    law(name, deliveryFaults, async ({ request, results }) => {
      const tried: Array<Tier> = [];
      const answer = (tier: Tier): AttemptResult => results[tier] ?? "refused";
      const state = await deliver(request, async (tier) => {
        if (tried.push(tier) > maxAttempts)
          throw new Error(`The sender made over ${maxAttempts} attempts in one pass.`);
        return answer(tier);
      });
      return holds({ ...request, tried, answers: tried.map(answer), state });
    }),
  );
