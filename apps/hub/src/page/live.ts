/** Keeps the page fresh: on each change that the hub announces, and on a timer, since time alone changes verdicts. */
import { useEffect, useRef, useState } from "preact/hooks";
import { faultOf, isUnauthorized, watchChanges } from "./api.ts";
import { call, forgetToken, storedToken } from "./session.ts";
import { change, state } from "./state.ts";

const refreshEveryMs = 2_000;

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** Never overlaps `work`, and rests twice as long as it took, so that a busy hub is not kept busy by its page. */
const paced = (work: () => Promise<void>): (() => void) => {
  let wanted = false;
  let running = false;
  const loop = async (): Promise<void> => {
    while (wanted) {
      wanted = false;
      const began = Date.now();
      await work();
      await pause(Math.min(2 * (Date.now() - began), refreshEveryMs));
    }
  };
  return () => {
    wanted = true;
    if (running) return;
    running = true;
    void loop().finally(() => {
      running = false;
    });
  };
};

export const showSignIn = (signInFault?: string): void => {
  forgetToken();
  change({ signedIn: false, signInFault, filter: "", status: undefined, confirmation: undefined, notice: undefined });
};

export const refresh = paced(async () => {
  const token = storedToken();
  if (!token) return showSignIn(state.signInFault);
  try {
    const status = await call("status", {});
    if (storedToken() !== token) return;
    change({ status, heardAt: Date.now(), failed: false, signedIn: true, signInFault: undefined });
  } catch (error) {
    if (!isUnauthorized(error)) change({ failed: true });
    else if (storedToken() === token) showSignIn("The hub no longer knows this browser's token.");
  }
});

/** A hidden tab lets go of its stream, because a browser opens only six connections to one host. */
const followChanges = async (): Promise<never> => {
  for (;;) {
    const token = storedToken();
    const hidden = new AbortController();
    document.addEventListener("visibilitychange", () => hidden.abort(), { signal: hidden.signal });
    if (token && !document.hidden) await watchChanges(token, hidden.signal, refresh).catch(() => undefined);
    hidden.abort();
    refresh();
    await pause(refreshEveryMs);
  }
};

export const stayLive = (): void => {
  refresh();
  setInterval(refresh, refreshEveryMs);
  document.addEventListener("visibilitychange", refresh);
  void followChanges();
};

/** A fault leaves the last value standing. */
export interface Reading<Value> {
  readonly value?: Value | undefined;
  readonly fault?: string;
}

/**
 * Reads something for as long as a component is shown: again whenever `version` changes, and after a fault. By
 * default that is with each status. A component that may come to show another thing needs a `key`.
 */
export const useReading = <Value>(
  read: (gone: AbortSignal) => Promise<Value>,
  version: unknown = state.heardAt,
): Reading<Value> => {
  const [reading, setReading] = useState<Reading<Value>>({});
  const newest = useRef(read);
  newest.current = read;
  const [{ gone, again }] = useState(() => {
    const gone = new AbortController();
    let value: Value | undefined;
    const again = paced(async () => {
      if (gone.signal.aborted) return;
      try {
        value = await newest.current(gone.signal);
        setReading({ value });
      } catch (error) {
        setReading({ value, fault: faultOf(error) });
      }
    });
    return { gone, again };
  });
  useEffect(() => () => gone.abort(), [gone]);
  useEffect(() => {
    if (!document.hidden) again();
  }, [again, version, document.hidden, reading.fault && state.heardAt]);
  return reading;
};

/** A `version` that changes this often, while the hub answers. */
export const every = (ms: number): number => Math.floor(state.heardAt / ms);

let lastInLine: Promise<unknown> = Promise.resolve();

/** For what each entry of a list reads. These go one at a time, so that status never waits behind them. */
export const useQueuedReading = <Value>(read: () => Promise<Value>, version: unknown): Reading<Value> =>
  useReading((gone) => {
    const turn = lastInLine.then(() => gone.throwIfAborted()).then(read);
    lastInLine = turn.catch(() => undefined);
    return turn;
  }, version);
