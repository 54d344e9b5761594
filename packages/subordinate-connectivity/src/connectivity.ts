/** Can an agent take work? The state of its runner, and what blocks it besides. */
import { readNow, readTime, type TimeInput } from "@runwarden/run-health/plain";
import { type ConnectivityPolicy, withDefaults } from "./policy.ts";

/** What an agent used in the last 24 h. A missing ceiling is no limit, and only an enforced budget blocks work. */
export interface Budget {
  readonly spent: number;
  readonly spendCeiling?: number | null;
  readonly tokens: number;
  readonly tokenCeiling?: number | null;
  readonly enforced: boolean;
}

/** `not-offered`: the runner is connected, and is not set up to run this agent. */
type EngineState = "ready" | "missing" | "signed-out" | "not-offered";

/** Sessions are not among the facts: they are opened on demand, so an agent with none is idle, not offline. */
export interface ConnectivityFacts<Time = number> {
  readonly requiresRunner: boolean;
  /** Whether a runner has ever connected for this agent. */
  readonly registered: boolean;
  /** `"unknown"` when the look itself failed. */
  readonly relayConnected: boolean | "unknown";
  readonly node?: string | null;
  readonly runnerVersion?: string | null;
  readonly lastSeenAt?: Time | null;
  /** The only machine on which this agent may run. */
  readonly pinnedNode?: string | null;
  /** A connected machine that could run this agent if it were not pinned. */
  readonly liveNodeExcludedByPin?: string | null;
  readonly budget?: Budget | null;
  readonly engine?: EngineState | null;
  readonly engineName?: string | null;
  /** The path of the work folder, when it does not exist. */
  readonly folderMissing?: string | null;
  /** Whether the runner speaks a protocol that the hub does not. */
  readonly incompatible?: boolean | null;
  /** Whether the runner answers pings, and no orders. */
  readonly unresponsive?: boolean | null;
  /** Any other obstacle, as a sentence: an account that cannot pay, or a pane that is gone. */
  readonly blocked?: string | null;
}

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

/** Absent, null and blank names mean the same. */
const named = (name: string | null | undefined): string | null => name?.trim() || null;

const machineOf = (facts: ConnectivityFacts): string =>
  named(facts.pinnedNode) ?? named(facts.node) ?? "the agent's machine";

const overBudget = (what: string, used: number, ceiling: number | null | undefined): string | null => {
  const usedUp = used >= (ceiling ?? Infinity);
  if (!usedUp) return null;
  const rounded = Number(used.toFixed(6));
  return `The 24 h ${what} budget is used up (${rounded} of ${ceiling}). Raise it, or wait for older use to age out.`;
};

const spendBlocker = ({ budget }: ConnectivityFacts): string | null =>
  budget?.enforced ? overBudget("spend", budget.spent, budget.spendCeiling) : null;

const tokenBlocker = ({ budget }: ConnectivityFacts): string | null =>
  budget?.enforced ? overBudget("token", budget.tokens, budget.tokenCeiling) : null;

const engineBlocker = (facts: ConnectivityFacts): string | null => {
  const machine = machineOf(facts);
  const engine = named(facts.engineName) ?? "The engine";
  const sentences: Record<EngineState, string | null> = {
    ready: null,
    "signed-out": `${engine} is signed out on ${machine}. Sign in there.`,
    missing: `${engine} was not found on ${machine}. Install it, or put it on the runner's PATH.`,
    "not-offered": `The runner on ${machine} is not set up to run this agent. Add the agent there.`,
  };
  return sentences[facts.engine ?? "ready"] ?? null;
};

const folderBlocker = (facts: ConnectivityFacts): string | null => {
  const folder = named(facts.folderMissing);
  if (!folder) return null;
  return `The work folder ${folder} is missing on ${machineOf(facts)}. Create it, or give the agent another.`;
};

const versionBlocker = (facts: ConnectivityFacts): string | null => {
  if (!facts.incompatible) return null;
  return `The runner on ${machineOf(facts)} is incompatible with the hub. Install the same version on both.`;
};

const ordersBlocker = (facts: ConnectivityFacts): string | null =>
  facts.unresponsive ? `The runner on ${machineOf(facts)} is connected, but answers no orders. Restart it.` : null;

const otherBlocker = (facts: ConnectivityFacts): string | null => named(facts.blocked);

/** Every blocker is told, so that fixing the first does not merely uncover the next. */
const blockersOf = (facts: ConnectivityFacts): ReadonlyArray<string> =>
  [spendBlocker, tokenBlocker, engineBlocker, folderBlocker, versionBlocker, ordersBlocker, otherBlocker]
    .map((blocker) => blocker(facts))
    .filter((sentence) => sentence !== null);

type LastSeen = number | null | "unreadable";

const clockSkewMs = 60_000;

/** A stamp far ahead of the clock would otherwise keep a dead machine online until that time came. */
const readLastSeen = (facts: ConnectivityFacts<TimeInput>, now: number): LastSeen => {
  const at = readTime(facts.lastSeenAt, now);
  return typeof at === "number" && at > now + clockSkewMs ? null : at;
};

const pinExcludesLiveMachine = (facts: ConnectivityFacts): boolean => {
  const pinned = named(facts.pinnedNode);
  const live = named(facts.liveNodeExcludedByPin);
  return pinned !== null && live !== null && pinned !== live;
};

/** The first match wins. */
const stateOf = (facts: ConnectivityFacts, lastSeen: LastSeen, offlineIfSeenBy: number): ConnectivityState => {
  if (!facts.requiresRunner) return "not-required";
  if (facts.relayConnected === "unknown") return "unknown";
  if (facts.relayConnected) return "attached";
  if (!facts.registered) return "never-registered";
  if (pinExcludesLiveMachine(facts)) return "pinned-machine-offline";
  if (lastSeen === "unreadable") return "unknown";
  if (lastSeen === null || lastSeen <= offlineIfSeenBy) return "runner-offline";
  return "machine-online-agent-detached";
};

const messages: Record<ConnectivityState, (facts: ConnectivityFacts) => string> = {
  "not-required": () => "Ready for work: this agent needs no runner.",
  unknown: ({ relayConnected }) =>
    relayConnected === "unknown"
      ? "The connection could not be checked. That says nothing about the runner: look again."
      : "The agent is not attached, and lastSeenAt is not epoch milliseconds, a Date, or ISO text with a zone.",
  attached: (facts) =>
    `Ready for work: connected on ${named(facts.node) ?? machineOf(facts)}. No open session is needed.`,
  "never-registered": () => "No runner has ever connected for this agent. Start one.",
  "pinned-machine-offline": (facts) =>
    `This agent is pinned to ${machineOf(facts)}, which is offline. ` +
    `Bring it back, or move the pin to ${named(facts.liveNodeExcludedByPin)}, which is online.`,
  "runner-offline": (facts) => `The runner on ${machineOf(facts)} is offline. Start it there.`,
  "machine-online-agent-detached": (facts) =>
    `The runner on ${machineOf(facts)} was just seen, but this agent is not attached. ` +
    "If it does not reconnect, take over there.",
};

const remedyFor = (state: ConnectivityState, runnerCommand: string): string | null => {
  if (state === "never-registered" || state === "runner-offline") return runnerCommand;
  return state === "machine-online-agent-detached" ? `${runnerCommand} --force` : null;
};

/** Whether an agent can take work, and if not, why and what to do. Busy is no obstacle here: see `admit`. */
export const connectivity = (
  row: ConnectivityFacts<TimeInput>,
  time: TimeInput,
  policy?: Partial<ConnectivityPolicy>,
): Connectivity => {
  const now = readNow(time);
  const { offlineAfterMs, runnerCommand } = withDefaults(policy);
  const lastSeen = readLastSeen(row, now);
  const facts = { ...row, lastSeenAt: lastSeen === "unreadable" ? null : lastSeen };
  const state = stateOf(facts, lastSeen, now - offlineAfterMs);
  const blockers = blockersOf(facts);
  return {
    requiresRunner: facts.requiresRunner,
    state,
    canWork: blockers.length === 0 && (state === "attached" || state === "not-required"),
    node: named(facts.node),
    runnerVersion: named(facts.runnerVersion),
    lastSeenAt: facts.lastSeenAt,
    message: blockers.length > 0 ? blockers.join(" ") : messages[state](facts),
    remedy: remedyFor(state, runnerCommand),
  };
};

/** The `canWork` of `connectivity`. */
export const canWork = (facts: ConnectivityFacts<TimeInput>, now: TimeInput): boolean =>
  connectivity(facts, now).canWork;
