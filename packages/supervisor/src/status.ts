/** Agents, runs and marks in one look, from a fixed number of scans that never touch history. */
import type { Input, Status } from "@runwarden/protocol";
import { isOpen } from "@runwarden/run-health/plain";
import * as Effect from "effect/Effect";
import { visibleAgents } from "./access.ts";
import { resolveName } from "./agents/names.ts";
import { standingOf } from "./agents/standing.ts";
import { fail } from "./failures.ts";
import { marksOf, survey } from "./marks/current.ts";
import type { Principal } from "./principal.ts";
import { cardOf } from "./runs/views.ts";
import type { Collection, Documents } from "./store/collections.ts";
import type { Agent, Run } from "./store/documents.ts";
import { type Reader, type Step, scanDocuments, type UseCase } from "./store/transaction.ts";

const endedRunsShown = 20;

type Tables = { readonly [C in Collection]?: ReadonlyMap<string, Documents[C]> };

/** What `standingOf` reads, loaded once. A run that is not open reads as absent, which is the same to it. */
const preload = (read: Reader, openRuns: ReadonlyArray<Run>): Step<Reader> =>
  Effect.gen(function* () {
    const { hub } = read;
    const tables: Tables = {
      runs: new Map(openRuns.map((run) => [run.id, run])),
      claims: new Map((yield* scanDocuments(hub, "claims", "all")).map((claim) => [claim.agent, claim])),
      usage: new Map((yield* scanDocuments(hub, "usage", "all")).map((usage) => [usage.agent, usage])),
      runners: new Map((yield* scanDocuments(hub, "runners", "all")).map((runner) => [runner.name, runner])),
    };
    return { ...read, get: (collection, key) => Effect.succeed(tables[collection]?.get(key)) };
  });

/** A name that runs report under is enough: it need not be a registered agent. */
const nameAsked = (read: Reader, principal: Principal, agents: ReadonlyArray<Agent>, query: string): Step<string> =>
  Effect.gen(function* () {
    const reported =
      principal.kind === "owner" && (yield* read.hub.store.scan("runs", "byAgent", { match: query, limit: 1 }));
    if (reported && reported.length > 0) return query;
    const resolved = resolveName(query, agents);
    return resolved.found ? resolved.agent.name : yield* fail("not-found", resolved.message);
  });

const newestEnded = (read: Reader, names: ReadonlySet<string> | undefined): Step<Array<Run>> => {
  const scan = { descending: true, limit: endedRunsShown };
  if (!names) return scanDocuments(read.hub, "runs", "ended", scan);
  return Effect.map(
    Effect.forEach(names, (match) => scanDocuments(read.hub, "runs", "byAgent", { ...scan, match })),
    (runs) =>
      runs
        .flat()
        .filter((run) => !isOpen(run.facts.status))
        .sort((a, b) => (b.facts.endedAt ?? 0) - (a.facts.endedAt ?? 0))
        .slice(0, endedRunsShown),
  );
};

export const status = (principal: Principal, query: Input<"status">): UseCase<Status> =>
  Effect.gen(function* () {
    const seen = yield* survey;
    const { read, openRuns } = seen;
    const visible = yield* visibleAgents(read, principal);
    const asked = query.agent === undefined ? undefined : yield* nameAsked(read, principal, visible, query.agent);
    const everything = principal.kind === "owner" && asked === undefined;
    const names = everything ? undefined : new Set(asked === undefined ? visible.map(({ name }) => name) : [asked]);
    const shown = (agent: string | null | undefined): boolean => !names || names.has(agent ?? "");

    const loaded = yield* preload(read, openRuns);
    const positions = new Map<string, number>();
    const agents: Array<Status["agents"][number]> = [];
    for (const agent of visible) {
      if (!shown(agent.name)) continue;
      const { claim, driver, offer, usage, connectivity, admission } = yield* standingOf(loaded, agent);
      for (const [index, run] of claim.queue.entries()) positions.set(run, index + 1);
      agents.push({
        id: agent.id,
        offered: offer !== undefined,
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
      });
    }
    const ended = yield* newestEnded(read, names);
    const justEnded = new Set(ended.map((run) => run.id));
    const open = openRuns.filter((run) => shown(run.agent) && !justEnded.has(run.id));
    return {
      now: read.now,
      command: read.hub.settings.command,
      agents,
      runs: [...open, ...ended].map((run) => cardOf(read, run, positions.get(run.id))),
      marks: marksOf(seen).filter((mark) => shown(mark.agent)),
    };
  });
