/** One law or contract, tied to no test framework. It fails by throwing or rejecting. */
export interface Check {
  readonly name: string;
  run(): void | Promise<void>;
}

/** Registers each check as a test. Pass `it` from vitest or from `node:test`. */
export const register = (
  it: (name: string, body: () => void | Promise<void>) => unknown,
  checks: ReadonlyArray<Check>,
): void => {
  for (const check of checks) it(check.name, () => check.run());
};
