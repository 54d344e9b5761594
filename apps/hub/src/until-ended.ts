import type { Warden } from "./create-warden.ts";

/** No change tells of a warden's closing. */
const lookEveryMs = 1_000;

export const untilEnded = async (
  warden: Pick<Warden, "getRun" | "subscribe">,
  run: string,
): ReturnType<Warden["untilEnded"]> => {
  let wake = (): void => {};
  const timer = setInterval(() => wake(), lookEveryMs);
  const unsubscribe = warden.subscribe((changed) => {
    if (changed.some(({ collection, key = run }) => collection === "runs" && key === run)) wake();
  });
  try {
    for (;;) {
      // Made before the look, so that an ending in between is not missed.
      const woken = new Promise<void>((resolve) => {
        wake = resolve;
      });
      const { card } = await warden.getRun({ run });
      if (card.health === "ended") return card;
      await woken;
    }
  } finally {
    clearInterval(timer);
    unsubscribe();
  }
};
