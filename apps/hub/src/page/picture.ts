/** Status, arranged for reading: joined, labelled, filtered, the most pressing first. It makes no verdicts. */
import type { Status } from "@runwarden/protocol";
import type { OpenQuestion } from "@runwarden/protocol/internal";
import { type Look, lookOf, looks } from "./looks.ts";
import type { Agent, Card, Mark } from "./state.ts";
import { causeInWords, facts, gist, matches } from "./words.ts";

export interface Member {
  readonly agent: Agent;
  readonly look: Look;
  /** Its most pressing open run. */
  readonly card: Card | undefined;
}

export interface Need {
  readonly mark: Mark;
  readonly card: Card | undefined;
  readonly questions: ReadonlyArray<OpenQuestion>;
}

export interface Asker {
  readonly card: Card;
  readonly questions: ReadonlyArray<OpenQuestion>;
}

export interface Picture {
  readonly needs: ReadonlyArray<Need>;
  readonly dismissed: ReadonlyArray<Need>;
  /** The runs with open questions that no mark shows, such as those asked of a lead. */
  readonly askers: ReadonlyArray<Asker>;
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

const agentLook = ({ availability, connectivity }: Agent, card: Card | undefined, marked: boolean): Look => {
  if (card?.health === "stalled") return "stalled";
  if (marked) return "attention";
  if (connectivity.state === "unknown") return "unknown";
  if (availability === "blocked" || availability === "offline") return availability;
  if (card) return lookOf(card);
  return availability === "busy" ? "working" : "ready";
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

  const asked = Map.groupBy(status.questions, ({ run }) => run);
  // Oldest first, so that a new mark pushes no button from under the pointer.
  const needsOf = (marks: ReadonlyArray<Mark>): Array<Need> =>
    marks
      .toSorted((a, b) => a.since - b.since)
      .map((mark) => ({
        mark,
        card: mark.subject.kind === "run" ? byId.get(mark.subject.id) : undefined,
        questions: (mark.cause === "person" && asked.get(mark.subject.id)) || [],
      }));
  const [needs, dismissed] = [needsOf(status.marks), needsOf(status.dismissed)];
  const shown = new Set([...needs, ...dismissed].flatMap(({ questions }) => questions));
  const askers = cards
    .map((card) => ({ card, questions: asked.get(card.id)?.filter((question) => !shown.has(question)) ?? [] }))
    .filter(({ questions }) => questions.length > 0);
  return { needs, dismissed, askers, members: members.sort((a, b) => looks[a.look].rank - looks[b.look].rank), cards };
};

// The filter finds a line by the same words that show it.

export const agentSituation = ({ agent: { availability, connectivity }, card }: Member): string => {
  if (availability === "offline" && connectivity.remedy) return "Its runner is not connected";
  if (!connectivity.canWork) return connectivity.message;
  if (card) return "";
  return availability === "busy" ? "Busy" : "Idle, and can take work";
};

export const agentFacts = ({ engine, connectivity, lead, queued, branch }: Agent): string =>
  facts(engine, connectivity.node, branch, lead && `led by ${lead}`, queued > 0 && `${queued} queued`);

export const cardFacts = (card: Card): string => facts(card.agent, card.kind, card.stopping && "stopping");

export const cardLine = (card: Card): string | null =>
  card.question ?? (card.health === "working" ? card.progress : gist(card));

const cardWords = (card: Card): string =>
  facts(card.id, card.title, looks[lookOf(card)].word, cardFacts(card), cardLine(card));

const questionWords = ({ text, options }: OpenQuestion): string => facts(text, ...options);

export const filtered = (picture: Picture, filter: string): Picture => {
  if (!filter.trim()) return picture;
  const needFits = ({ mark, card, questions }: Need): boolean =>
    matches(
      filter,
      mark.agent,
      causeInWords(mark.cause),
      mark.message,
      card && cardWords(card),
      ...questions.map(questionWords),
    );
  const memberFits = (member: Member): boolean => {
    const { agent, look, card } = member;
    return matches(
      filter,
      agent.name,
      looks[look].word,
      agentFacts(agent),
      agentSituation(member),
      agent.repository,
      card?.title,
    );
  };
  return {
    needs: picture.needs.filter(needFits),
    dismissed: picture.dismissed.filter(needFits),
    askers: picture.askers.filter(({ card, questions }) =>
      matches(filter, cardWords(card), ...questions.map(questionWords)),
    ),
    members: picture.members.filter(memberFits),
    cards: picture.cards.filter((card) => matches(filter, cardWords(card))),
  };
};
