/** Every ended run, found and counted by the hub, a page at a time. */
import type { Input, Status } from "@runwarden/protocol";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useReading } from "../live.ts";
import { lookOf, looks } from "../looks.ts";
import { cardFacts } from "../picture.ts";
import { call } from "../session.ts";
import { type Card, hubNow, state } from "../state.ts";
import { clock, count, counted, gist } from "../words.ts";
import { Badge, Fault, FilterBox, RunLink, Section } from "./parts.tsx";

type Filters = Input<"countRuns">;

const pageSize = 25;
const hourMs = 3_600_000;
const endings = ["completed", "failed", "cancelled", "interrupted"] as const;
const periods = { "Last hour": 1, "Last 24 hours": 24, "Last 7 days": 7 * 24, "Last 30 days": 30 * 24 };

interface ChoiceProps<Value> {
  readonly label: string;
  readonly any: string;
  readonly options: ReadonlyArray<readonly [words: string, value: Value]>;
  readonly choose: (value: Value | undefined) => void;
}

const Choice = <Value,>({ label, any, options, choose }: ChoiceProps<Value>): VNode => (
  <select aria-label={label} onChange={({ currentTarget }) => choose(options[currentTarget.selectedIndex - 1]?.[1])}>
    <option>{any}</option>
    {options.map(([words]) => (
      <option key={words}>{words}</option>
    ))}
  </select>
);

const Ended = ({ card }: { card: Card }): VNode => (
  <li class="ended">
    <Badge look={lookOf(card)} />
    <div>
      <h3>
        <RunLink place="history" run={card} /> <span class="meta">{cardFacts(card)}</span>
      </h3>
      <p class="line">{gist(card)}</p>
    </div>
    <span class="age">{card.endedAt !== null && clock(card.endedAt)}</span>
  </li>
);

export const History = ({ status }: { status: Status }): VNode => {
  const [chosen, setChosen] = useState<Filters>({});
  const filters: Filters = { state: "ended", ...chosen, text: state.filter.trim() || undefined };
  const query = JSON.stringify(filters);
  // The last run of each page before this one. Other filters start from the first page again.
  const [turned, setTurned] = useState({ query, cursors: [] as string[] });
  const cursors = turned.query === query ? turned.cursors : [];
  const newest = status.runs.find(({ health }) => health === "ended");

  const { value: page, fault } = useReading(
    async () => {
      const [cards, total] = await Promise.all([
        call("listRuns", { ...filters, after: cursors.at(-1), limit: pageSize + 1 }),
        call("countRuns", filters),
      ]);
      return { cards: cards.slice(0, pageSize), hasOlder: cards.length > pageSize, total, cursors };
    },
    `${query} ${cursors.at(-1)} ${newest?.id}`,
  );

  const choose = (part: Filters): void => setChosen({ ...chosen, ...part });
  const turn = (label: string, to: Array<string> | false): VNode => (
    <button type="button" aria-disabled={!to} onClick={() => to && setTurned({ query, cursors: to })}>
      {label}
    </button>
  );
  const last = page?.cards.at(-1);
  // A tracked run's agent need not be registered, and a removed agent's runs stay.
  const ofRuns = [...status.runs, ...(page?.cards ?? []), chosen].flatMap(({ agent }) => agent ?? []);
  const agents = [...new Set([...status.agents.map(({ name }) => name), ...ofRuns])].sort();
  return (
    <Section id="history" title="History">
      <div class="filters">
        <FilterBox label="Search" />
        <Choice
          label="Agent"
          any="Any agent"
          options={agents.map((name) => [name, name])}
          choose={(agent) => choose({ agent })}
        />
        <Choice
          label="Status"
          any="Any status"
          options={endings.map((ending) => [looks[ending].word, ending])}
          choose={(status) => choose({ status })}
        />
        <Choice
          label="Time"
          any="Any time"
          options={Object.entries(periods)}
          choose={(hours) => choose({ since: hours && Math.round(hubNow() - hours * hourMs) })}
        />
      </div>
      <Fault text={fault} />
      {page && (
        <p class="why" aria-live="polite">
          {page.total.more && "More than "}
          {counted(page.total.count, "ended run")}
        </p>
      )}
      <ul class="table">
        {page?.cards.map((card) => (
          <Ended key={card.id} card={card} />
        ))}
      </ul>
      {page && (page.hasOlder || page.cursors.length > 0) && (
        <div class="pager">
          <p class="meta">Page {count(page.cursors.length + 1)}</p>
          {turn("Newer", page.cursors.length > 0 && page.cursors.slice(0, -1))}
          {turn("Older", page.hasOlder && last !== undefined && [...page.cursors, last.id])}
        </div>
      )}
    </Section>
  );
};
