import type { Admission, AdmissionFacts } from "@runwarden/subordinate-connectivity/plain";
import * as fc from "fast-check";
import type { Check } from "../check.ts";
import { law } from "../law.ts";
import { blockers, connectivityFacts, linkFacts, nearBlockers } from "./connectivity-facts.ts";

export interface ConnectivityHost {
  /** What the host's status shows. */
  canWork(facts: AdmissionFacts, now: number): boolean | Promise<boolean>;
  /** What its delegation does. Its queue must hold at least three runs. Without it, only `canWork` is checked. */
  admit?(facts: AdmissionFacts, now: number): Pick<Admission, "action"> | Promise<Pick<Admission, "action">>;
}

const now = 1_800_000_000_000;
const connected = { requiresRunner: true, registered: true, relayConnected: true };

const given = (fixed: Partial<AdmissionFacts>, more = nearBlockers): fc.Arbitrary<AdmissionFacts> =>
  fc.tuple(linkFacts(now), more).map(([link, rest]) => ({ ...link, ...rest, ...fixed }));

/** What any answer to "can this agent take work?" must keep to, so that status and delegation agree. */
export const connectivityLaws = (host: ConnectivityHost): ReadonlyArray<Check> => {
  const says =
    (answer: boolean) =>
    async (facts: AdmissionFacts): Promise<boolean> =>
      (await host.canWork(facts, now)) === answer;
  const action = async (facts: AdmissionFacts): Promise<string | undefined> => (await host.admit?.(facts, now))?.action;
  const does =
    (answer: Admission["action"]) =>
    async (facts: AdmissionFacts): Promise<boolean> =>
      (await action(facts)) === answer;
  const status = [
    law("a connected agent that is idle can work", given({ ...connected, busy: false, queued: 0 }), says(true)),
    law("a connected agent that is busy can work", given({ ...connected, busy: true }), says(true)),
    law("an agent that needs no runner can work", given({ requiresRunner: false }), says(true)),
    law("a recent sighting is not a connection", given({ requiresRunner: true, relayConnected: false }), says(false)),
    law("a failed look is not a connection", given({ requiresRunner: true, relayConnected: "unknown" }), says(false)),
    law("a blocker stops work", given({}, blockers), says(false)),
  ];
  if (!host.admit) return status;
  return [
    ...status,
    law(
      "with room in the queue, work is refused exactly when status says that the agent cannot work",
      connectivityFacts(now).filter(({ queued }) => (queued ?? 0) < 3),
      async (facts) => ((await action(facts)) !== "refuse") === (await host.canWork(facts, now)),
    ),
    law("work for a free agent starts", given({ ...connected, busy: false, queued: 0 }), does("start")),
    law("work for a busy agent queues", given({ ...connected, busy: true, queued: 0 }), does("queue")),
    law("work never jumps the queue", given({ ...connected, queued: 1 }), does("queue")),
  ];
};
