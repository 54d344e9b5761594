/** Loading the records that can cause a mark: those of the whole hub, or those of a few agents. */
import { awaitedPeer, type Claim, type Message, type Run } from "@runwarden/agent-work";
import { isOpen } from "@runwarden/run-health/plain";
import * as Effect from "effect/Effect";
import { ThisHub } from "../kernel/hub.ts";
import { getDocuments } from "../kernel/records.ts";
import { type Reader, type Steps, scanDocuments, type UseCase } from "../kernel/transaction.ts";
import type { Collection, Documents, IndexOf } from "../ports/collections.ts";
import type { Agent, Filing, OutboxRow } from "../ports/documents.ts";
import { inboxLane } from "../work/rows.ts";

export interface Causes {
  readonly openRuns: ReadonlyArray<Run>;
  /** The open runs of other agents that those wait for, directly or through each other. A cycle may lead through them. */
  readonly awaitedRuns: ReadonlyArray<Run>;
  readonly endedRuns: ReadonlyArray<Run>;
  readonly unsettled: ReadonlyArray<Message>;
  readonly rows: ReadonlyArray<OutboxRow>;
  readonly filings: ReadonlyArray<Filing>;
  readonly agents: ReadonlyArray<Agent>;
  /** Of those agents, and of the agents that they trade messages with. */
  readonly claims: ReadonlyMap<string, Claim>;
}

const mostEndings = 1_000;

/** The index keeps every run that was ever swept, so it is read only as far back as a mark lasts. */
const recentlySwept = Effect.fnUntraced(function* (read: Reader): Steps<Array<Run>> {
  const isRecent = (run: Run): boolean => read.now - (run.facts.endedAt ?? 0) < read.hub.settings.timings.sweptMarkMs;
  for (let limit = 10; ; limit *= 10) {
    const recent = (yield* scanDocuments(read, "runs", "swept", { descending: true, limit })).filter(isRecent);
    if (recent.length < limit || limit >= mostEndings) return recent;
  }
});

/** Only the hub's newest endings have a mark, so the question about one agent looks at them all too. */
const markedEndings = Effect.fnUntraced(function* (read: Reader): Steps<Array<Run>> {
  const unheard = scanDocuments(read, "runs", "unheard", { descending: true, limit: mostEndings });
  return [...(yield* recentlySwept(read)), ...(yield* unheard)];
});

export const allCauses = Effect.fnUntraced(function* (read: Reader): Steps<Causes> {
  return {
    openRuns: yield* scanDocuments(read, "runs", "open"),
    awaitedRuns: [],
    endedRuns: yield* markedEndings(read),
    unsettled: yield* scanDocuments(read, "messages", "unsettled"),
    rows: yield* scanDocuments(read, "outbox", "all"),
    filings: yield* scanDocuments(read, "filings", "unfiled"),
    agents: yield* scanDocuments(read, "agents", "all"),
    claims: new Map((yield* scanDocuments(read, "claims", "all")).map((claim) => [claim.agent, claim])),
  };
});

/** The records that match any of the values, oldest first, as one scan would give them. */
const scanEach = <C extends Collection>(
  collection: C,
  index: IndexOf<C>,
  matches: ReadonlyArray<string>,
): UseCase<Array<Documents[C]>> =>
  ThisHub.use(({ store }) => Effect.forEach(matches, (match) => store.scan(collection, index, { match }))).pipe(
    Effect.map((scans) => scans.flat().sort((a, b) => a.position - b.position)),
    Effect.map((records) => records.map(({ document }) => document)),
  );

const awaitedBy = Effect.fnUntraced(function* (read: Reader, waiters: ReadonlyArray<Run>): Steps<Array<Run>> {
  const reached = new Map(waiters.map((run) => [run.id, run]));
  for (const run of reached.values()) {
    const id = awaitedPeer(run);
    const peer = id === undefined || reached.has(id) ? undefined : yield* read.get("runs", id);
    if (peer && isOpen(peer.facts.status)) reached.set(peer.id, peer);
  }
  return [...reached.values()].slice(waiters.length);
});

/** Enough to tell every mark of these agents. A name that runs report under will do as well as an agent's. */
export const causesOf = Effect.fnUntraced(function* (read: Reader, names: ReadonlyArray<string>) {
  const openRuns = yield* scanEach("runs", "openByAgent", names);
  const claims = yield* getDocuments(read, "claims", names);
  const partners = [...claims.values()].flatMap(({ exchange }) => exchange?.with ?? []);
  const causes: Causes = {
    openRuns,
    awaitedRuns: yield* awaitedBy(read, openRuns),
    endedRuns: (yield* markedEndings(read)).filter(({ agent }) => agent !== undefined && names.includes(agent)),
    unsettled: yield* scanEach("messages", "inbox", names),
    rows: [
      ...(yield* scanEach("outbox", "byLane", names.map(inboxLane))),
      ...(yield* scanEach("outbox", "ordersByAgent", names)),
    ],
    filings: yield* scanEach("filings", "unfiledByAgent", names),
    agents: [...(yield* getDocuments(read, "agents", names)).values()],
    claims: new Map([...claims, ...(yield* getDocuments(read, "claims", partners))]),
  };
  return causes;
});
