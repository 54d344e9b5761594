import { isUnauthorized, Refusal } from "./api.ts";
import { element, h, render } from "./dom.ts";
import { refresh, signOut, stayLive } from "./live.ts";
import { signIn, storedToken, takeLink } from "./session.ts";
import { change, changes, isLost, state } from "./state.ts";
import { headline, noticeView, overview, topBar } from "./views/frame.ts";
import { runView } from "./views/run.ts";
import { signInView } from "./views/sign-in.ts";

const root = document.body.appendChild(document.createElement("div"));

/** A browser that is already signed in stays so when a spent link is opened again. */
const enter = async (given: string, ifUnknown: string): Promise<void> => {
  const token = given.trim();
  try {
    if (!/^[!-~]+$/.test(token)) throw new Refusal(401, ifUnknown);
    await signIn(token);
    change({ signedIn: true, heardAt: Date.now(), failed: false });
  } catch (error) {
    const fault = error instanceof Refusal ? error.message : "The hub did not answer.";
    if (!storedToken()) signOut(isUnauthorized(error) ? ifUnknown : fault);
  }
  refresh();
};

const closeRun = (): void => {
  history.replaceState(null, "", location.pathname);
  change({ openRun: undefined, detail: undefined });
};

const followAddress = async (): Promise<void> => {
  const link = takeLink();
  const openRun = new URLSearchParams(location.hash.slice(1)).get("run") || undefined;
  change({ openRun, detail: undefined, detailFault: undefined });
  if (link === null) refresh();
  else await enter(link, "That link has been used, or is over an hour old.");
};

const title = (): string => {
  if (!state.signedIn) return "Sign in · Runwarden";
  return state.status || isLost() ? `${headline()} · Runwarden` : "Runwarden";
};

const draw = (): void => {
  const run = state.signedIn ? state.openRun : undefined;
  render(
    root,
    topBar(),
    h("main", state.signedIn ? overview() : signInView((token) => enter(token, "The hub does not know that token."))),
    element(
      "dialog",
      { attributes: { "aria-labelledby": "run-title" }, on: { cancel: closeRun } },
      run && [runView(run, closeRun), noticeView(true)],
    ),
    noticeView(!run),
  );
  const dialog = root.querySelector("dialog");
  if (run && !dialog?.open) dialog?.showModal();
  if (!run && dialog?.open) dialog.close();
  document.title = title();
};

const focusFilter = (event: KeyboardEvent): void => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  document.getElementById("filter")?.focus();
};

changes.addEventListener("change", draw);
document.addEventListener("visibilitychange", draw);
document.addEventListener("keydown", focusFilter);
addEventListener("hashchange", followAddress);
setInterval(draw, 1_000);
void followAddress().then(stayLive);
