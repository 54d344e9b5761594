interface Interrupter {
  readonly interrupt: () => Promise<void>;
  /** To be called after each line. */
  readonly check: () => void;
}

/**
 * A turn starts some time after its message is written. An interrupt in between would be refused, or have no ending
 * to confirm it, so it waits for the start.
 */
export const makeInterrupter = (
  state: { readonly inTurn: () => boolean; readonly busy: () => boolean },
  send: () => void,
): Interrupter => {
  let wanted = false;
  const check = (): void => {
    if (wanted && state.inTurn()) send();
    wanted &&= !state.inTurn() && state.busy();
  };
  return {
    check,
    interrupt: async () => {
      wanted = true;
      check();
    },
  };
};
