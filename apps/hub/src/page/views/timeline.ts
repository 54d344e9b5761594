import { duration } from "@runwarden/work-report/plain";
import { type Child, element, h, type View } from "../dom.ts";
import { badge } from "../looks.ts";
import { type Card, hubNow, type Stretch, state } from "../state.ts";
import { clock } from "./parts.ts";

const drawn = ["working", "waiting", "stalled", "unknown"] as const;
const stretchesListed = 50;

const reasons = new Map([
  ["alive", "It showed signs of life"],
  ["queued", "It was queued"],
  ["parked", "It waited on purpose"],
  ["park_overdue", "Its wait was overdue"],
  ["silent", "No sign of life for too long"],
  ["no_activity", "Alive, but no activity for too long"],
  ["engine_absent", "Its engine was gone"],
  ["probe_failed", "A look at it failed"],
  ["observer_gap", "Nobody was watching, or it had not been heard since"],
  ["presumed_ended", "It was given up for lost"],
]);

/** While the card's verdict is the one that the timeline ends on, the last stretch goes on to now. */
const stretchesOf = (card: Card): ReadonlyArray<Stretch> => {
  const stretches = state.timelines.get(card.id)?.stretches ?? [];
  const last = stretches.at(-1);
  if (!last || card.health === "ended") return stretches;
  if (last.health === card.health) return stretches.with(-1, { ...last, to: hubNow() });
  return [...stretches, { health: card.health, reason: card.reason, from: last.to, to: hubNow() }];
};

const totals = (stretches: ReadonlyArray<Stretch>): Array<readonly [(typeof drawn)[number], string]> =>
  drawn.flatMap((health) => {
    const ms = stretches.reduce((sum, each) => sum + (each.health === health ? each.to - each.from : 0), 0);
    return ms > 0 ? [[health, duration(ms)] as const] : [];
  });

const bar = (run: string, stretches: ReadonlyArray<Stretch>): View => {
  const label = `Timeline: ${
    totals(stretches)
      .map((total) => total.join(" "))
      .join(", ") || "empty"
  }`;
  return element(
    "div.timeline",
    { attributes: { "data-run": run, role: "img", "aria-label": label } },
    stretches.map(({ health, from, to }) =>
      element(`span.${health}`, {
        attributes: { style: `flex-grow: ${to - from}`, title: `${health} for ${duration(to - from)}` },
      }),
    ),
  );
};

export const timelineBar = (card: Card): View => bar(card.id, stretchesOf(card));

export const legend = (): View =>
  h(
    "ul.legend",
    drawn.map((health) => h("li", h("span.timeline", h(`span.${health}`)), health)),
  );

const stretchRow = ({ health, reason, from, to }: Stretch): View =>
  h(
    "tr",
    h("td", clock(from)),
    h("td", health !== "ended" && badge(health)),
    h("td", duration(to - from)),
    h("td", reasons.get(reason) ?? reason),
  );

export const timelineView = (card: Card): Child => {
  const stretches = stretchesOf(card);
  const [first] = stretches;
  if (!first) return bar(card.id, stretches);
  const listed = stretches.slice(-stretchesListed).reverse();
  return [
    bar(card.id, stretches),
    h("p.row.meta", h("span", clock(first.from)), h("span", card.endedAt === null ? "now" : clock(card.endedAt))),
    h(
      "ul.legend",
      totals(stretches).map(([health, time]) => h("li", h("span.timeline", h(`span.${health}`)), `${health} ${time}`)),
    ),
    h(
      "details",
      h("summary", listed.length < stretches.length ? `The newest ${listed.length} stretches` : "Every stretch"),
      h(
        "table",
        h(
          "thead",
          h(
            "tr",
            ["From", "Verdict", "For", "Why"].map((title) => h("th", title)),
          ),
        ),
        h("tbody", listed.map(stretchRow)),
      ),
    ),
  ];
};
