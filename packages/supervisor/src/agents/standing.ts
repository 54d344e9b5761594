/** The one place where an agent's facts are gathered, so that status and delegation cannot disagree. */

import { type Capacity, type Claim, drivesAgent, type Run } from "@runwarden/agent-work";
import type { Offer } from "@runwarden/protocol/internal";
import {
  type Admission,
  type AdmissionFacts,
  admit,
  type Connectivity,
  connectivity,
} from "@runwarden/subordinate-connectivity/plain";
import { sentence } from "@runwarden/work-report/internal";
import { cleanText, quote } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import type { Hub } from "../kernel/hub.ts";
import { isRunnerLive, missesAllowed } from "../kernel/leases.ts";
import type { Reader, Step } from "../kernel/transaction.ts";
import type { Agent, Runner } from "../ports/documents.ts";
import type { Failure } from "../ports/failures.ts";
import type { StoreError } from "../ports/store.ts";
import { type Usage, usageTotals } from "./usage.ts";

export interface Standing {
  readonly claim: Claim;
  /** The open run that holds the claim. */
  readonly driver: Run | undefined;
  /** The runner that work would go to, and its offer while it is live. */
  readonly runner: Runner | undefined;
  readonly offer: Offer | undefined;
  readonly usage: Usage;
  readonly connectivity: Connectivity;
  readonly admission: Admission;
}

interface Candidate {
  readonly runner: Runner;
  readonly live: boolean;
  readonly offer: Offer | undefined;
}

const offerIndexes = new WeakMap<Runner, ReadonlyMap<string, Offer>>();

/** Indexed once for each record, since status asks for every agent of a runner. */
const offerOf = (runner: Runner, agent: string): Offer | undefined => {
  const index = offerIndexes.get(runner) ?? new Map(runner.offers.map((offer) => [offer.agent, offer]));
  offerIndexes.set(runner, index);
  return index.get(agent);
};

const fitness = ({ live, offer }: Candidate): number =>
  live ? 1 + Number(offer !== undefined) + Number(offer?.engineState === "ready" && !offer.folderMissing) : 0;

const blockedSentence = ({ settings }: Hub, { agent, cannotPay }: Claim, offer: Offer | undefined): string => {
  const cause = cannotPay && sentence(`Its account cannot pay: ${quote(cannotPay.why, 300)}`);
  const unpaid = cause && `${cause} Once it can, run: ${settings.command} unstick ${agent}`;
  return [offer?.blocked && cleanText(offer.blocked, 500), unpaid].filter(Boolean).join(" ");
};

export const claimOf = (read: Reader, agent: string): Step<Claim> =>
  Effect.map(read.get("claims", agent), (claim) => claim ?? { agent, run: null, queue: [] });

export const standingOf = Effect.fnUntraced(function* (
  read: Reader,
  agent: Agent,
): Effect.fn.Return<Standing, Failure | StoreError> {
  const { settings } = read.hub;
  const claim = yield* claimOf(read, agent.name);
  const holder = claim.run === null ? undefined : yield* read.get("runs", claim.run);
  const driver = holder && drivesAgent(holder) ? holder : undefined;
  const usage = usageTotals((yield* read.get("usage", agent.name))?.window, read.now);

  const candidates: Array<Candidate> = [];
  for (const name of agent.runners) {
    const runner = yield* read.get("runners", name);
    if (!runner) continue;
    const live = yield* isRunnerLive(read, runner);
    candidates.push({ runner, live, offer: live ? offerOf(runner, agent.name) : undefined });
  }
  candidates.sort((a, b) => fitness(b) - fitness(a) || (a.live ? 0 : b.runner.lastSeenAt - a.runner.lastSeenAt));
  const chosen = agent.pin ? candidates.find(({ runner }) => runner.name === agent.pin) : candidates[0];
  const node = agent.pin ?? chosen?.runner.name ?? agent.runners[0];

  const facts: AdmissionFacts = {
    requiresRunner: agent.runners.length > 0,
    registered: candidates.length > 0,
    relayConnected: chosen?.live ?? false,
    node,
    runnerVersion: chosen?.runner.version,
    lastSeenAt: chosen?.runner.lastSeenAt,
    pinnedNode: agent.pin,
    liveNodeExcludedByPin: agent.pin && candidates.find((other) => other.live && other !== chosen)?.runner.name,
    budget: agent.budget && { ...agent.budget, spent: usage.cost, tokens: usage.tokens },
    engine: chosen?.live ? (chosen.offer?.engineState ?? "not-offered") : null,
    engineName: chosen?.offer?.programMissing ?? agent.engine,
    folderMissing: chosen?.offer?.folderMissing,
    incompatible: chosen?.runner.compatible === false,
    unresponsive: chosen?.live && chosen.runner.unresponsive,
    blocked: blockedSentence(read.hub, claim, chosen?.offer),
    busy: driver !== undefined,
    queued: claim.queue.length,
  };
  const hubs = chosen?.runner.hubs?.length ? chosen.runner.hubs : [settings.hubUrl() ?? "URL"];
  const options = {
    runnerCommand: `${settings.command} runner --hub ${hubs.join(" --hub ")} --name ${node}`,
    offlineAfterMs: missesAllowed * settings.timings.pingEveryMs,
    ...settings.connectivity,
  };
  return {
    claim,
    driver,
    runner: chosen?.runner,
    offer: chosen?.offer,
    usage,
    connectivity: connectivity(facts, read.now, options),
    admission: admit(facts, read.now, options),
  };
});

export const capacityOf = ({ connectivity, admission, runner }: Standing): Capacity => ({
  canWork: connectivity.canWork,
  why: connectivity.message,
  admission,
  runner: runner?.name,
});
