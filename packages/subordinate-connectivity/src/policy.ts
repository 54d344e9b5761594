export interface ConnectivityPolicy {
  /** The command that starts this agent's runner, spelled so that it can be pasted. */
  readonly runnerCommand: string;
  /** A machine last seen this long ago, or longer, is offline. */
  readonly offlineAfterMs: number;
  /** How many runs may wait for one agent. */
  readonly maxQueued: number;
}

export type ConnectivityOptions = Partial<ConnectivityPolicy>;

const defaults: ConnectivityPolicy = {
  runnerCommand: "runwarden runner",
  offlineAfterMs: 90_000,
  maxQueued: 100,
};

export const resolvePolicy = (
  options: ConnectivityOptions = {},
  base: ConnectivityPolicy = defaults,
): ConnectivityPolicy => ({
  runnerCommand: options.runnerCommand?.trim() || base.runnerCommand,
  offlineAfterMs: options.offlineAfterMs ?? base.offlineAfterMs,
  maxQueued: options.maxQueued ?? base.maxQueued,
});
