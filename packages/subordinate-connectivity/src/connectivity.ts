import { blockers } from "./blockers.ts";
import { type ConnectivityFacts, machineOf, named } from "./facts.ts";
import { type ConnectivityOptions, resolvePolicy } from "./policy.ts";

export const connectivityStates = [
  "not-required",
  "unknown",
  "attached",
  "never-registered",
  "pinned-machine-offline",
  "runner-offline",
  "machine-online-agent-detached",
] as const;
export type ConnectivityState = (typeof connectivityStates)[number];

export interface Connectivity {
  readonly requiresRunner: boolean;
  readonly state: ConnectivityState;
  readonly canWork: boolean;
  readonly node: string | null;
  readonly runnerVersion: string | null;
  /** Null when never seen, or when the stamp is not evidence. */
  readonly lastSeenAt: number | null;
  readonly message: string;
  /** A command to paste on the agent's machine, when one would bring its runner back. */
  readonly remedy: string | null;
}

type Ruling = readonly [state: ConnectivityState, message: string, remedy?: string];

const clockSkewMs = 60_000;

/** A stamp far ahead of the clock would otherwise keep a dead machine online until that time came. */
const evidence = (at: number | null | undefined, now: number): number | null =>
  at != null && Number.isFinite(at) && at <= now + clockSkewMs ? at : null;

const rule = (facts: ConnectivityFacts, seenLately: boolean, command: string): Ruling => {
  const machine = machineOf(facts);
  const pinned = named(facts.pinnedNode);
  const live = named(facts.liveNodeExcludedByPin);
  if (!facts.requiresRunner) return ["not-required", "Ready for work: this agent needs no runner."];
  if (facts.relayConnected === "unknown")
    return ["unknown", "The connection could not be checked. That says nothing about the runner: look again."];
  if (facts.relayConnected)
    return ["attached", `Ready for work: connected on ${named(facts.node) ?? machine}. No open session is needed.`];
  if (!facts.registered)
    return ["never-registered", "No runner has ever connected for this agent. Start one.", command];
  if (pinned && live && pinned !== live)
    return [
      "pinned-machine-offline",
      `This agent is pinned to ${pinned}, which is offline. Bring it back, or move the pin to ${live}, which is online.`,
    ];
  if (!seenLately) return ["runner-offline", `The runner on ${machine} is offline. Start it there.`, command];
  return [
    "machine-online-agent-detached",
    `The runner on ${machine} was just seen, but this agent is not attached. If it does not reconnect, take over there.`,
    `${command} --force`,
  ];
};

/** Whether an agent can take work, and if not, why and what to do. Busy is no obstacle here: see `admit`. */
export const connectivity = (facts: ConnectivityFacts, now: number, options?: ConnectivityOptions): Connectivity => {
  const policy = resolvePolicy(options);
  const lastSeenAt = evidence(facts.lastSeenAt, now);
  const seenLately = lastSeenAt !== null && now - lastSeenAt < policy.offlineAfterMs;
  const [state, message, remedy = null] = rule(facts, seenLately, policy.runnerCommand);
  const blocked = blockers(facts).join(" ");
  return {
    requiresRunner: facts.requiresRunner,
    state,
    canWork: !blocked && (state === "attached" || state === "not-required"),
    node: named(facts.node),
    runnerVersion: named(facts.runnerVersion),
    lastSeenAt,
    message: blocked || message,
    remedy,
  };
};

export const canWork = (facts: ConnectivityFacts, now: number): boolean => connectivity(facts, now).canWork;
