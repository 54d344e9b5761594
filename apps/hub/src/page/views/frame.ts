/** The page from top to bottom. */
import type { Status } from "@runwarden/protocol";
import { type Child, element, h, type View } from "../dom.ts";
import { signOut } from "../live.ts";
import { badge, icon, type Look, looks } from "../looks.ts";
import { filtered, type Picture, pictureOf } from "../picture.ts";
import { change, isLost, state } from "../state.ts";
import { agentsView, firstAgentView } from "./agents.ts";
import { boardView } from "./board.ts";
import { marksView } from "./marks.ts";
import { button, clock, count, since } from "./parts.ts";

export const headline = (): string => {
  if (isLost()) return "The hub is not answering";
  const marks = state.status?.marks.length;
  if (marks === undefined) return "Connecting…";
  if (marks === 0) return "Nothing needs you";
  return marks === 1 ? "1 thing needs you" : `${count(marks)} things need you`;
};

const setFilter = ({ target }: Event): void => {
  if (target instanceof HTMLInputElement) change({ filter: target.value, extra: {} });
};

export const topBar = (): View =>
  h(
    "header.top",
    h("span.brand", element("img", { attributes: { src: "icon.svg", alt: "" } }), "Runwarden"),
    state.status && [
      isLost() ? badge("offline", "Not live") : badge("ready", "Live"),
      element("input", {
        attributes: { id: "filter", type: "search", placeholder: "Filter (press /)", "aria-label": "Filter" },
        on: { input: setFilter },
      }),
      button("button.quiet", "Sign out", () => signOut()),
    ],
  );

const tally = ({ members }: Picture): Child => {
  const groups = [...Map.groupBy(members, ({ look }) => look)];
  const words = (look: Look, amount: number): string =>
    `${count(amount)} ${look === "attention" && amount > 1 ? "need you" : looks[look].word.toLowerCase()}`;
  return (
    members.length > 0 &&
    h(
      "p.tally",
      members.length === 1 ? "1 agent" : `${count(members.length)} agents`,
      groups.map(([look, { length }]) => badge(look, words(look, length))),
    )
  );
};

const lostWords = ({ status }: typeof state): string =>
  status
    ? `Last heard ${since(status.now)} ago, at ${clock(status.now)}. Nothing is known of any agent since. Trying again…`
    : "Trying again…";

const summary = (picture: Picture | undefined): View => {
  const calm = picture?.marks.length === 0;
  return h(
    isLost() ? "div.summary.lost" : "div.summary",
    element(
      "h1",
      { attributes: { "aria-live": "polite" } },
      isLost() ? icon("offline") : calm && icon("ready"),
      headline(),
    ),
    isLost() ? h("p", lostWords(state)) : picture && tally(picture),
  );
};

const sections = (status: Status, whole: Picture): Child => {
  const picture = filtered(whole, state.filter);
  const nothing = picture.marks.length + picture.members.length + picture.cards.length === 0;
  return [
    marksView(picture),
    status.agents.length === 0 ? firstAgentView(status.command) : agentsView(picture),
    boardView(picture),
    nothing && picture !== whole && h("p.none", `Nothing matches “${state.filter.trim()}”.`),
  ];
};

export const overview = (): Child => {
  const { status } = state;
  const picture = status && pictureOf(status, isLost());
  return [summary(picture), status && picture && sections(status, picture)];
};

/** Always in the document, because a screen reader announces only changes to a region that it already knows. */
export const noticeView = (shown: boolean): View =>
  element(
    "div.notices",
    { attributes: { role: "status" } },
    shown &&
      state.notice &&
      h(
        "div.notice",
        icon(state.notice.failed ? "stalled" : "completed"),
        h("p", state.notice.text),
        button("button.quiet", "OK", () => change({ notice: undefined })),
      ),
  );
