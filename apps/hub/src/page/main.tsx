import { render } from "preact";
import { readAddress } from "./address.ts";
import { refresh, stayLive } from "./live.ts";
import { takeLink } from "./session.ts";
import { change } from "./state.ts";
import { keepSteady } from "./steady.ts";
import { Page } from "./views/frame.tsx";
import { enter } from "./views/sign-in.tsx";

const followAddress = async (): Promise<void> => {
  const link = takeLink();
  readAddress();
  if (link === null) refresh();
  else await enter(link, "That link has been used, or is over an hour old.");
};

const focusFilter = (event: KeyboardEvent): void => {
  const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select");
  if (event.key !== "/" || event.ctrlKey || event.metaKey || isTyping) return;
  event.preventDefault();
  (document.querySelector("dialog") ?? document).querySelector<HTMLElement>("input[type=search]")?.focus();
};

/** Ages grow, and old news goes stale, with no change of state. */
const redraw = (): void => change({});

keepSteady();
render(<Page />, document.body.appendChild(document.createElement("div")));
document.addEventListener("visibilitychange", redraw);
document.addEventListener("keydown", focusFilter);
addEventListener("hashchange", followAddress);
setInterval(redraw, 1_000);
void followAddress().then(stayLive);
