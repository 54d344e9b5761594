/** Agents, runs and marks in one look, which never reads through history. A look at a few agents reads only theirs. */
import { openQuestions } from "@runwarden/agent-work";
import type { Input, Status } from "@runwarden/protocol";
import * as Effect from "effect/Effect";
import { type AgentRecord, belongsTo, findAgent, visibleAgents } from "../agents/access.ts";
import { type Standing, standingOf } from "../agents/standing.ts";
import type { ThisHub } from "../kernel/hub.ts";
import { getDocuments } from "../kernel/records.ts";
import { type Reader, reader, type Step, type Steps } from "../kernel/transaction.ts";
import { marksOf, type Survey, survey, surveyOf } from "../marks/current.ts";
import type { Collection, Documents } from "../ports/collections.ts";
import type { Agent } from "../ports/documents.ts";
import type { Failure } from "../ports/failures.ts";
import type { Principal } from "../ports/principal.ts";
import type { StoreError } from "../ports/store.ts";
import { cardOf } from "../work/cards.ts";
import { questionsOf } from "../work/questions.ts";
import { findRuns } from "./history.ts";

const endedRunsShown = 20;

type Tables = { readonly [C in Collection]?: ReadonlyMap<string, Documents[C]> };

/** Each agent that is looked up by itself takes several reads, so beyond this many one pass over all is faster. */
const fewAgents = 20;

const wholeTable = <C extends Collection>(read: Reader, collection: C): Step<Map<string, Documents[C]>> =>
  Effect.map(read.scan(collection, "all"), (records) => new Map(records.map(({ key, document }) => [key, document])));

/** What `standingOf` reads, loaded once. A run that is not open reads as absent, which is the same to it. */
const preload = Effect.fnUntraced(function* (
  { read, causes }: Survey,
  only: ReadonlyArray<Agent> | undefined,
): Steps<Reader> {
  const load = <C extends Collection>(collection: C, keysOf: (agent: Agent) => ReadonlyArray<string>) =>
    only ? getDocuments(read, collection, only.flatMap(keysOf)) : wholeTable(read, collection);
  const tables: Tables = {
    runs: new Map(causes.openRuns.map((run) => [run.id, run])),
    claims: causes.claims,
    usage: yield* load("usage", ({ name }) => [name]),
    runners: yield* load("runners", ({ runners }) => runners),
  };
  return {
    ...read,
    get: (collection, key) => {
      const table = tables[collection];
      return table ? Effect.succeed(table.get(key)) : read.get(collection, key);
    },
  };
});

/** A name that runs report under is enough: it need not be a registered agent. */
const nameAsked = Effect.fnUntraced(function* (read: Reader, principal: Principal, query: string): Steps<string> {
  const reported = principal.kind === "owner" ? yield* read.scan("runs", "byAgent", { match: query, limit: 1 }) : [];
  return reported.length > 0 ? query : (yield* findAgent(read, principal, query, "prefix")).name;
});

const availabilityOf = ({ connectivity, driver }: Standing): Status["agents"][number]["availability"] => {
  if (connectivity.canWork) return driver ? "busy" : "ready";
  return connectivity.state === "attached" || connectivity.state === "not-required" ? "blocked" : "offline";
};

const agentStatus = (agent: Agent, standing: Standing): Status["agents"][number] => {
  const { claim, driver, offer, usage, connectivity, admission } = standing;
  return {
    id: agent.id,
    offered: offer !== undefined,
    availability: availabilityOf(standing),
    folder: offer?.folder ?? null,
    branch: offer?.branch ?? null,
    recover: agent.recover ?? false,
    mayAsk: agent.mayAsk ?? [],
    name: agent.name,
    engine: agent.engine,
    lead: agent.lead ?? null,
    role: agent.role ?? null,
    repository: agent.repository ?? offer?.repository ?? null,
    connectivity,
    admission: { action: admission.action, reason: admission.reason, position: admission.position },
    hasSession: offer?.hasSession ?? false,
    busy: driver !== undefined,
    queued: claim.queue.length,
    direction: [agent.ownerDirection, agent.leadDirection].filter(Boolean).join(" / ") || null,
    usage,
  };
};

export const status = Effect.fn("status")(function* (
  principal: Principal,
  query: Input<"status">,
): Effect.fn.Return<Status, Failure | StoreError, ThisHub> {
  const roster = yield* reader;
  const asked = query.agent === undefined ? undefined : yield* nameAsked(roster, principal, query.agent);
  const visible = yield* visibleAgents(roster, principal, asked);
  // The owner's whole status also has the runs that belong to no agent.
  const readsAll = asked === undefined && (principal.kind === "owner" || visible.length > fewAgents);
  const seen = yield* readsAll ? survey : surveyOf(asked === undefined ? visible.map(({ name }) => name) : [asked]);
  const { read, causes, subjects } = seen;
  const byName = new Map(visible.map((agent) => [agent.name, agent]));
  const isShown = (name: string | null | undefined, record: AgentRecord | undefined): boolean => {
    if (principal.kind === "owner") return asked === undefined || name === asked;
    const agent = byName.get(name ?? "");
    return agent !== undefined && (record === undefined || belongsTo(record, agent));
  };

  const loaded = yield* preload(seen, readsAll ? undefined : visible);
  const positions = new Map<string, number>();
  const agents: Array<Status["agents"][number]> = [];
  for (const agent of visible) {
    const standing = yield* standingOf(loaded, agent);
    for (const [index, run] of standing.claim.queue.entries()) positions.set(run, index + 1);
    agents.push(agentStatus(agent, standing));
  }
  const ended = yield* findRuns(principal, {
    state: "ended",
    limit: endedRunsShown,
    ...(asked !== undefined && { agent: asked }),
  });
  const justEnded = new Set(ended.map((run) => run.id));
  const open = causes.openRuns.filter((run) => isShown(run.agent, run) && !justEnded.has(run.id));
  const marks = marksOf(seen).filter((mark) => isShown(mark.agent, subjects.get(mark.subject.id)));
  const asking = open.filter((run) => openQuestions(run).length > 0);
  return {
    now: read.now,
    command: read.hub.settings.command,
    agents,
    runs: [...open, ...ended].map((run) => cardOf(read, run, positions.get(run.id))),
    marks: marks.filter(({ dismissedAt }) => dismissedAt === null),
    dismissed: marks.filter(({ dismissedAt }) => dismissedAt !== null),
    questions: (yield* Effect.forEach(asking, (run) => questionsOf(read, principal, run))).flat(),
  };
});
