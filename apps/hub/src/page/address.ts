/** The tab and the open run live in the address. However many runs are opened, they add one entry to Back at most. */
import { change, state, type Tab, tabs } from "./state.ts";

/** The state of an entry that opening a run added, and that closing it takes back. */
const addedByRun = "run";

let goingBack = false;

export const addressOf = (tab: Tab, run?: string): string =>
  `#${new URLSearchParams({ ...(tab !== "now" && { tab }), ...(run && { run }) })}`;

export const readAddress = (): void => {
  const fields = new URLSearchParams(location.hash.slice(1));
  const tab = tabs.find((name) => name === fields.get("tab")) ?? "now";
  const filter = tab === state.tab ? state.filter : "";
  goingBack = false;
  change({ tab, filter, openRun: fields.get("run") || undefined, confirmation: undefined });
};

export const openRun = (run: string): void => {
  if (state.openRun) history.replaceState(history.state, "", addressOf(state.tab, run));
  else history.pushState(addedByRun, "", addressOf(state.tab, run));
  readAddress();
};

export const closeRun = (): void => {
  if (goingBack || !state.openRun) return;
  if (history.state === addedByRun) {
    goingBack = true;
    history.back();
  } else {
    history.replaceState(null, "", addressOf(state.tab));
    readAddress();
  }
};
