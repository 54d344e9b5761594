import type { VNode } from "preact";
import { addressOf } from "../address.ts";
import { lookOf } from "../looks.ts";
import { cardFacts, cardLine } from "../picture.ts";
import { type Card, isLost } from "../state.ts";
import { count, since } from "../words.ts";
import { Badge, Paged, RunLink, Section } from "./parts.tsx";
import { Legend, TimelineBar } from "./timeline.tsx";

const columns = ["Stalled or unknown", "Waiting", "Working", "Lately ended"] as const;
type Title = (typeof columns)[number];

const columnOf: Record<Card["health"], Title> = {
  stalled: "Stalled or unknown",
  unknown: "Stalled or unknown",
  waiting: "Waiting",
  working: "Working",
  ended: "Lately ended",
};

const age = ({ startedAt, endedAt }: Card): string => {
  if (endedAt !== null) return `${since(endedAt)} ago`;
  return startedAt === null ? "queued" : `started ${since(startedAt)} ago`;
};

const RunCard = ({ card }: { card: Card }): VNode => (
  <li class="card">
    <div class="row">
      <Badge look={lookOf(card)} />
      <span class="age">{age(card)}</span>
    </div>
    <h4>
      <RunLink place="card" run={card} />
    </h4>
    <p class="meta">{cardFacts(card)}</p>
    {cardLine(card) && <p class="line">{cardLine(card)}</p>}
    {!isLost() && <TimelineBar card={card} />}
  </li>
);

const Column = ({ title, cards }: { title: Title; cards: ReadonlyArray<Card> }): VNode | null => {
  if (cards.length === 0 && isLost()) return null;
  return (
    <div class={cards.length === 0 ? "column vacant" : "column"}>
      <h3>
        {title} <span class="count">{count(cards.length)}</span>
      </h3>
      {cards.length === 0 ? (
        <p class="none">None</p>
      ) : (
        <Paged size={6} items={cards}>
          {(card) => <RunCard key={card.id} card={card} />}
        </Paged>
      )}
      {title === "Lately ended" && (
        <a class="why" href={addressOf("history")}>
          Every ended run
        </a>
      )}
    </div>
  );
};

export const Board = ({ cards }: { cards: ReadonlyArray<Card> }): VNode | null => {
  if (cards.length === 0) return null;
  const grouped = Map.groupBy(cards, (card) => columnOf[card.health]);
  return (
    <Section id="runs" title="Runs" amount={cards.length}>
      {!isLost() && <Legend />}
      <div class="board">
        {columns.map((title) => (
          <Column key={title} title={title} cards={grouped.get(title) ?? []} />
        ))}
      </div>
    </Section>
  );
};
