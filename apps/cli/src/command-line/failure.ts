/** What a script can rely on. `run` and `wrap` end as their program did instead. */
export const exitCodes = {
  ok: 0,
  error: 1,
  usage: 2,
  noHub: 3,
  needsYou: 4,
  failed: 5,
  cancelled: 6,
  interrupted: 7,
  unconfirmed: 8,
} as const;

class CommandFailure extends Error {
  readonly code: string;
  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

export const misuse = (message: string): Error => new CommandFailure("usage", message);

export const noHub = (message: string): Error => new CommandFailure("unavailable", message);

export const hasCode = (error: unknown, ...codes: ReadonlyArray<string>): boolean =>
  error instanceof Error && "code" in error && codes.includes(String(error.code));

/** The hub gave no answer, or none yet: the same request may succeed later. */
export const isPassing = (error: unknown): boolean => hasCode(error, "unavailable", "unreachable");

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const exitCodeOf = (error: unknown): number => {
  if (hasCode(error, "usage")) return exitCodes.usage;
  return isPassing(error) ? exitCodes.noHub : exitCodes.error;
};
