/** Keeps the state fresh: on each change that the hub announces, and on a timer, since time alone changes verdicts. */
import { call, isUnauthorized, Refusal, watchChanges } from "./api.ts";
import { forgetToken, storedToken } from "./session.ts";
import { type Card, change, state } from "./state.ts";

const refreshEveryMs = 2_000;
const timelineEveryMs = 60_000;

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

export const signOut = (signInFault?: string): void => {
  forgetToken();
  change({ signedIn: false, signInFault, filter: "", status: undefined, detail: undefined, timelines: new Map() });
};

const needsTimeline = (card: Card, now: number): boolean => {
  const known = state.timelines.get(card.id);
  return known?.reason !== card.reason || (card.health !== "ended" && now - known.readAt > timelineEveryMs);
};

/** Only for the runs on the page: each costs the hub a whole log. */
const refreshTimelines = paced(async () => {
  const { status, detail } = state;
  const token = storedToken();
  if (!status || !token) return;
  const drawn = new Set([...document.querySelectorAll("[data-run]")].map((node) => node.getAttribute("data-run")));
  const cards = [
    ...(detail ? [detail.card] : []),
    ...status.runs.filter(({ id }) => id !== detail?.card.id && drawn.has(id)),
  ];
  const timelines = new Map([...state.timelines].filter(([id]) => drawn.has(id)));
  for (const { id, reason } of cards.filter((card) => needsTimeline(card, status.now))) {
    const read = await call(token, "getRunTimeline", { run: id }).catch(() => undefined);
    if (!read) break;
    timelines.set(id, { stretches: read.stretches, reason, readAt: status.now });
  }
  change({ timelines });
});

const readDetail = async (token: string, run: string): Promise<void> => {
  const read = await call(token, "getRun", { run }).then(
    (detail) => ({ detail, detailFault: undefined }),
    (error) => ({ detail: undefined, detailFault: error instanceof Refusal ? error.message : "It could not be read." }),
  );
  if (state.openRun === run) change(read);
};

export const refresh = paced(async () => {
  const token = storedToken();
  if (!token) return signOut(state.signInFault);
  try {
    const [status] = await Promise.all([call(token, "status", {}), state.openRun && readDetail(token, state.openRun)]);
    if (storedToken() !== token) return;
    change({ status, heardAt: Date.now(), failed: false, signedIn: true, signInFault: undefined });
    if (!document.hidden) refreshTimelines();
  } catch (error) {
    if (!isUnauthorized(error)) change({ failed: true });
    else if (storedToken() === token) signOut("The hub no longer knows this browser's token.");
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
