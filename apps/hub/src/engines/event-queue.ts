/** Takes the events of tracked runs to the store, in order and in batches, for as long as that takes. */
import type { HostedEvent } from "@runwarden/supervisor";

export interface EventQueue {
  readonly add: (event: HostedEvent) => void;
  /** Resolves once all that was added is stored, the store has failed, or the time is up. */
  readonly caughtUp: (withinMs: number) => Promise<void>;
  /** Like `caughtUp`, but it tries through failures, and then stops for good. Gives the number of events lost. */
  readonly close: (withinMs: number) => Promise<number>;
  readonly isFailing: () => boolean;
}

interface Waiter {
  readonly count: number;
  readonly patient: boolean;
  readonly wake: () => void;
}

const eventsPerBatch = 200;
const firstRetryMs = 50;
const longestRetryMs = 1_000;
/** Past this many, what only shows life is dropped. Starts, endings, questions, operations and usage never are. */
const roomForChatter = 100_000;

const isChatter = ({ event, usage, question }: HostedEvent): boolean =>
  !usage && !question && ["heartbeat", "activity", "said"].includes(event.type);

/** `store` must be safe to repeat. `onFailure` hears of the first failure of each outage. */
export const makeEventQueue = (
  store: (events: ReadonlyArray<HostedEvent>) => Promise<void>,
  onFailure: (error: unknown) => void,
): EventQueue => {
  const queue: Array<{ readonly event: HostedEvent; readonly at: number }> = [];
  const waiters = new Set<Waiter>();
  let stored = 0;
  let failures = 0;
  let state: "idle" | "sending" | "closed" = "idle";
  let retry: ReturnType<typeof setTimeout> | undefined;

  const send = async (): Promise<void> => {
    const now = Date.now();
    const batch = queue.slice(0, eventsPerBatch).map(({ event, at }) => ({ ...event, ageMs: Math.max(0, now - at) }));
    try {
      await store(batch);
      queue.splice(0, batch.length);
      stored += batch.length;
      failures = 0;
    } catch (error) {
      if (++failures === 1 && state !== "closed") onFailure(error);
    }
    for (const { count, patient, wake } of waiters) if (count <= stored || (failures > 0 && !patient)) wake();
    if (state === "closed") return;
    if (queue.length === 0) state = "idle";
    else retry = setTimeout(send, failures && Math.min(firstRetryMs * 2 ** (failures - 1), longestRetryMs));
  };

  const wait = (withinMs: number, patient: boolean): Promise<void> =>
    new Promise((resolve) => {
      if (queue.length === 0 || state === "closed" || (failures > 0 && !patient)) return resolve();
      const wake = (): void => {
        clearTimeout(timer);
        waiters.delete(waiter);
        resolve();
      };
      const waiter = { count: stored + queue.length, patient, wake };
      const timer = setTimeout(wake, withinMs);
      waiters.add(waiter);
    });

  return {
    add: (event) => {
      if (state === "closed" || (queue.length >= roomForChatter && isChatter(event))) return;
      queue.push({ event, at: Date.now() });
      if (state === "sending") return;
      state = "sending";
      queueMicrotask(send);
    },
    caughtUp: (withinMs) => wait(withinMs, false),
    close: async (withinMs) => {
      await wait(withinMs, true);
      state = "closed";
      clearTimeout(retry);
      for (const { wake } of waiters) wake();
      return queue.length;
    },
    isFailing: () => failures > 0,
  };
};
