/** A run's verdicts over time. */
import type { Output } from "@runwarden/protocol";
import { duration } from "@runwarden/work-report/internal";
import type { VNode } from "preact";
import { every, useQueuedReading } from "../live.ts";
import { call } from "../session.ts";
import { type Card, hubNow } from "../state.ts";
import { clock, reasonInWords } from "../words.ts";
import { Badge } from "./parts.tsx";

type Stretches = Output<"getRunTimeline">["stretches"];

const drawn = ["working", "waiting", "stalled", "unknown"] as const;
const stretchesListed = 50;

/** Each read costs the hub a whole log. */
const timelineEveryMs = 60_000;

/** While the card's verdict is the one that the timeline ends on, the last stretch goes on to now. */
const useStretches = (card: Card): Stretches => {
  const hasEnded = card.health === "ended";
  const read = () => call("getRunTimeline", { run: card.id });
  const version = hasEnded || `${card.reason} ${every(timelineEveryMs)}`;
  const stretches = useQueuedReading(read, version).value?.stretches ?? [];
  const last = stretches.at(-1);
  if (!last || hasEnded) return stretches;
  if (last.health === card.health) return stretches.with(-1, { ...last, to: hubNow() });
  return [...stretches, { health: card.health, reason: card.reason, from: last.to, to: hubNow() }];
};

const totals = (stretches: Stretches): Array<{ health: string; words: string }> =>
  drawn.flatMap((health) => {
    const ms = stretches.reduce((sum, each) => sum + (each.health === health ? each.to - each.from : 0), 0);
    return ms > 0 ? [{ health, words: `${health} ${duration(ms)}` }] : [];
  });

const Bar = ({ stretches }: { stretches: Stretches }): VNode => {
  const label = totals(stretches).map(({ words }) => words);
  return (
    <div class="timeline" role="img" aria-label={`Timeline: ${label.join(", ") || "empty"}`}>
      {stretches.map(({ health, from, to }) => (
        <span
          key={`${from} ${health}`}
          class={health}
          style={{ flexGrow: to - from }}
          title={`${health} for ${duration(to - from)}`}
        />
      ))}
    </div>
  );
};

export const TimelineBar = ({ card }: { card: Card }): VNode => <Bar stretches={useStretches(card)} />;

const everyHealth = drawn.map((health) => ({ health, words: health }));

export const Legend = ({ keys = everyHealth }: { keys?: ReturnType<typeof totals> }): VNode => (
  <ul class="legend">
    {keys.map(({ health, words }) => (
      <li key={health}>
        <span class="timeline">
          <span class={health} />
        </span>
        {words}
      </li>
    ))}
  </ul>
);

export const Timeline = ({ card }: { card: Card }): VNode => {
  const stretches = useStretches(card);
  const [first] = stretches;
  if (!first) return <Bar stretches={stretches} />;
  const listed = stretches.slice(-stretchesListed).reverse();
  return (
    <>
      <Bar stretches={stretches} />
      <p class="row meta">
        <span>{clock(first.from)}</span>
        <span>{card.endedAt === null ? "now" : clock(card.endedAt)}</span>
      </p>
      <Legend keys={totals(stretches)} />
      <details>
        <summary>
          {listed.length < stretches.length ? `The newest ${listed.length} stretches` : "Every stretch"}
        </summary>
        <table>
          <thead>
            <tr>
              <th>From</th>
              <th>Verdict</th>
              <th>For</th>
              <th>Why</th>
            </tr>
          </thead>
          <tbody>
            {listed.map(({ health, reason, from, to }) => (
              <tr key={`${from} ${reason}`}>
                <td>{clock(from)}</td>
                <td>{health !== "ended" && <Badge look={health} />}</td>
                <td>{duration(to - from)}</td>
                <td>{reasonInWords(reason)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </>
  );
};
