import { applyRunEvent } from "@runwarden/run-health/plain";
import { decide, newRun, Refusal } from "../src/index.ts";

export const minute = 60_000;
export const now = Date.UTC(2026, 0, 1);
export const before = now - minute;

const started = [{ type: "started" }, { type: "instruction", n: 1 }];
const inferred = [...started, { type: "ended", status: "interrupted", inferred: true }];

/** For each place: its usual fields, and the events that lead there. */
const places = {
  unclaimed: [{ awaits: [] }, started],
  queued: [{}, []],
  held: [{}, []],
  starting: [{ awaits: [] }, []],
  driven: [{ awaits: [] }, started],
  waiting: [{ awaits: ["peer"] }, [...started, { type: "parked", reason: "peer", peer: "peer" }]],
  swept: [{ awaits: [] }, inferred],
  retired: [{ outlived: false, released: false }, inferred],
  ended: [{ unheard: false }, [...started, { type: "ended", status: "completed" }]],
};

/** A delegated run of agent `dev` in that place, after any further `events`, all at time `at`. */
export const runIn = (type, { place = {}, events = [], at = before, ...fields } = {}) => {
  const run = newRun("r", at, { agent: "dev", kind: "delegation" });
  const facts = [...places[type][1], ...events].reduce(
    (known, event) => applyRunEvent(known, { at, ...event }),
    run.facts,
  );
  const runner = type === "queued" || type === "unclaimed" ? undefined : "box";
  return { ...run, runner, facts, place: { type, ...places[type][0], ...place }, ...fields };
};

export const workOf = (holder, claim = {}) => ({
  claim: { agent: "dev", run: holder?.id ?? null, queue: [], ...claim },
  holder,
  policy: {},
});

export const capacity = (action = "start", more = {}) => ({
  canWork: action !== "refuse",
  why: "No runner.",
  admission: { action, reason: "It is busy.", position: null, remedy: null },
  runner: "box",
  ...more,
});

const words = (fields) =>
  Object.entries(fields).flatMap(([name, value]) => {
    if (value === undefined || value === false || value.length === 0) return [];
    return value === true ? name : `${name}=${value}`;
  });

const effectLine = ({ type, ...fields }) => {
  const ids = Object.values(fields).flatMap(
    (value) => value?.type ?? value?.id ?? (typeof value === "string" ? value : []),
  );
  return [type, ...ids.filter((id) => !id.includes(" "))].join(" ");
};

/** A decision in short lines: each run written, the claim, each event logged, and each effect. */
const linesOf = ({ writes, effects }) => [
  ...writes.runs.map(({ id, facts, place: { type, ...place } }) =>
    [`${id}:`, type, facts.status, ...words(place)].join(" "),
  ),
  ...(writes.claim ? [`claim: ${writes.claim.run} [${writes.claim.queue}]`] : []),
  ...writes.log.map(({ run, event }) => `log: ${run} ${event.type}`),
  ...effects.map(effectLine),
];

const frozen = (value) => {
  if (typeof value === "object" && value) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
};

/** Without `work`, the command's run has the claim if its place says so. A refusal comes back as its words. */
export const on = (command, work) => {
  const claims = ["starting", "driven", "waiting", "swept"].includes(command.run?.place?.type);
  const decision = decide(frozen(work ?? workOf(claims ? command.run : undefined)), frozen(command), now);
  if (decision instanceof Refusal) return decision.why;
  const { runs, claim, log } = decision.writes;
  return { ...decision, lines: linesOf(decision), run: runs.at(-1), claim, events: log.map(({ event }) => event) };
};

/** What follows every ending of a run that had a place in its agent's work. */
export const afterEnding = ["announce r", "withdraw r start", "start-next dev"];
