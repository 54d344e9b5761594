/** Status, arranged for reading: joined, filtered, the most pressing first. It makes no verdicts of its own. */
import type { Status } from "@runwarden/protocol";
import { type Look, lookOf, looks } from "./looks.ts";
import type { Agent, Card, Mark } from "./state.ts";

export interface Member {
  readonly agent: Agent;
  readonly look: Look;
  /** Its most pressing open run. */
  readonly card: Card | undefined;
}

export interface Picture {
  readonly marks: ReadonlyArray<{ readonly mark: Mark; readonly card: Card | undefined }>;
  readonly members: ReadonlyArray<Member>;
  readonly cards: ReadonlyArray<Card>;
}

/** What is left of a card when nobody vouches for its verdict any more. */
const unvouched = (card: Card): Card =>
  card.health === "ended" ? card : { ...card, health: "unknown", needsYou: false, progress: null, report: "" };

const rankOf = (card: Card): number =>
  Math.min(looks[lookOf(card)].rank, card.needsYou ? looks.attention.rank : Number.POSITIVE_INFINITY);

const byUrgency = (a: Card, b: Card): number =>
  rankOf(a) - rankOf(b) || Number(a.status === "queued") - Number(b.status === "queued");

const agentLook = ({ connectivity: { state, canWork } }: Agent, card: Card | undefined, marked: boolean): Look => {
  if (card?.health === "stalled") return "stalled";
  if (marked) return "attention";
  if (state === "unknown") return "unknown";
  if (!canWork) return state === "attached" || state === "not-required" ? "blocked" : "offline";
  return card ? lookOf(card) : "ready";
};

export const pictureOf = (status: Status, lost: boolean): Picture => {
  const cards = (lost ? status.runs.map(unvouched) : status.runs).toSorted(byUrgency);
  const byId = new Map(cards.map((card) => [card.id, card]));
  const open = Map.groupBy(
    cards.filter((card) => card.health !== "ended"),
    (card) => card.agent,
  );
  const marked = new Set(status.marks.map((mark) => mark.agent));
  const members = status.agents.map((agent): Member => {
    const card = open.get(agent.name)?.[0];
    return { agent, card, look: lost ? "unknown" : agentLook(agent, card, marked.has(agent.name)) };
  });
  return {
    // Oldest first, so that a new mark never pushes a button from under the pointer.
    marks: status.marks
      .toSorted((a, b) => a.since - b.since)
      .map((mark) => ({ mark, card: mark.subject.kind === "run" ? byId.get(mark.subject.id) : undefined })),
    members: members.sort((a, b) => looks[a.look].rank - looks[b.look].rank),
    cards,
  };
};

/** Keeps what matches every word of the filter. */
export const filtered = (picture: Picture, filter: string): Picture => {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return picture;
  const matches = (...fields: Array<string | null | undefined>): boolean => {
    const text = fields.join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  };
  return {
    marks: picture.marks.filter(({ mark, card }) => matches(mark.agent, mark.cause, mark.message, card?.title)),
    members: picture.members.filter(({ agent, look, card }) =>
      matches(agent.name, agent.engine, agent.repository, agent.connectivity.node, looks[look].word, card?.title),
    ),
    cards: picture.cards.filter((card) => matches(card.id, card.agent, card.kind, card.title, lookOf(card))),
  };
};
