export interface ConnectivityPolicy {
  /** The command that starts this agent's runner, spelled so that it can be pasted. */
  readonly runnerCommand: string;
  /** A machine last seen this long ago, or longer, is offline. */
  readonly offlineAfterMs: number;
  /** How many runs may wait for one agent. */
  readonly maxQueued: number;
}

/** The settings that apply where a policy gives none. */
export const defaultConnectivityPolicy: ConnectivityPolicy = {
  runnerCommand: "runwarden runner",
  offlineAfterMs: 90_000,
  maxQueued: 100,
};

export const withDefaults = (
  overrides: Partial<ConnectivityPolicy> = {},
  defaults: ConnectivityPolicy = defaultConnectivityPolicy,
): ConnectivityPolicy => ({
  runnerCommand: overrides.runnerCommand?.trim() || defaults.runnerCommand,
  offlineAfterMs: overrides.offlineAfterMs ?? defaults.offlineAfterMs,
  maxQueued: overrides.maxQueued ?? defaults.maxQueued,
});
