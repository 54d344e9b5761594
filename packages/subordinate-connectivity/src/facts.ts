/** What an agent used in the last 24 h. A missing ceiling is no limit, and only an enforced budget blocks work. */
export interface Budget {
  readonly spent: number;
  readonly spendCeiling?: number | null;
  readonly tokens: number;
  readonly tokenCeiling?: number | null;
  readonly enforced: boolean;
}

/** Sessions are not among the facts: they are opened on demand, so an agent with none is idle, not offline. */
export interface ConnectivityFacts {
  readonly requiresRunner: boolean;
  /** Whether a runner has ever connected for this agent. */
  readonly registered: boolean;
  /** `"unknown"` when the look itself failed. */
  readonly relayConnected: boolean | "unknown";
  readonly node?: string | null;
  readonly runnerVersion?: string | null;
  readonly lastSeenAt?: number | null;
  /** The only machine on which this agent may run. */
  readonly pinnedNode?: string | null;
  /** A connected machine that could run this agent if it were not pinned. */
  readonly liveNodeExcludedByPin?: string | null;
  readonly budget?: Budget | null;
  /** `not-offered`: the runner is connected, and is not set up to run this agent. */
  readonly engine?: "ready" | "missing" | "signed-out" | "not-offered" | null;
  readonly engineName?: string | null;
  /** The path of the work folder, when it does not exist. */
  readonly folderMissing?: string | null;
  /** Whether the runner speaks a protocol that the hub does not. */
  readonly incompatible?: boolean | null;
}

/** Absent, null and blank names mean the same. */
export const named = (name: string | null | undefined): string | null => name?.trim() || null;

export const machineOf = (facts: ConnectivityFacts): string =>
  named(facts.pinnedNode) ?? named(facts.node) ?? "the agent's machine";
