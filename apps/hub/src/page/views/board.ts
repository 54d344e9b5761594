import { type Child, element, h, type View } from "../dom.ts";
import { badge, lookOf } from "../looks.ts";
import type { Picture } from "../picture.ts";
import { type Card, isLost } from "../state.ts";
import { count, facts, gist, paged, runLink, section, since } from "./parts.ts";
import { legend, timelineBar } from "./timeline.ts";

const columns = ["Stalled or unknown", "Waiting", "Working", "Ended"] as const;

const columnOf: Record<Card["health"], (typeof columns)[number]> = {
  stalled: "Stalled or unknown",
  unknown: "Stalled or unknown",
  waiting: "Waiting",
  working: "Working",
  ended: "Ended",
};

const age = ({ startedAt, endedAt }: Card): string => {
  if (endedAt !== null) return `${since(endedAt)} ago`;
  return startedAt === null ? "queued" : `started ${since(startedAt)} ago`;
};

const line = (card: Card): string | null => card.question ?? (card.health === "working" ? card.progress : gist(card));

const cardView = (card: Card): View =>
  element(
    "li.card",
    { key: card.id },
    h("div.row", badge(lookOf(card)), h("span.age", age(card))),
    h("h4", runLink("card", card.id, card.title ?? card.id)),
    h("p.meta", facts(card.agent, card.kind, card.stopping && "stopping")),
    line(card) && h("p.line", line(card)),
    !isLost() && timelineBar(card),
  );

export const boardView = ({ cards }: Picture): Child => {
  const grouped = Map.groupBy(cards, (card) => columnOf[card.health]);
  const column = (title: (typeof columns)[number]): Child => {
    const members = grouped.get(title) ?? [];
    if (members.length === 0 && isLost()) return null;
    return element(
      members.length === 0 ? "div.column.vacant" : "div.column",
      { key: title },
      h("h3", title, " ", h("span.count", count(members.length))),
      members.length === 0 ? h("p.none", "None") : paged(title, 6, members, cardView),
    );
  };
  return (
    cards.length > 0 &&
    section("runs", "Runs", cards.length, !isLost() && legend(), h("div.board", columns.map(column)))
  );
};
