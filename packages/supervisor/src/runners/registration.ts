/** Who has a runner's name: admitting a connection, fencing its writes, and letting it go. */
import { type Hello, type HubFrame, relayProtocol } from "@runwarden/protocol";
import { isOpen } from "@runwarden/run-health/plain";
import * as Effect from "effect/Effect";
import { fail } from "../failures.ts";
import { messageRow, orderRow } from "../outbox/rows.ts";
import type { Principal } from "../principal.ts";
import { recordEvent, retire } from "../runs/lifecycle.ts";
import type { Run, Runner } from "../store/documents.ts";
import {
  type Reader,
  type Step,
  type Steps,
  scanDocuments,
  type Tx,
  transact,
  type UseCase,
} from "../store/transaction.ts";
import { isRunnerLive, missesAllowed } from "./lease.ts";
import { storeOffers } from "./offers.ts";

export type Refused = Extract<HubFrame, { type: "refused" }>;

/** One admitted connection. */
export interface Seat {
  readonly type: "seat";
  readonly name: string;
  readonly instance: string;
  readonly epoch: number;
  readonly token: string | undefined;
  /** The key of its spool's cursor. */
  readonly cursor: string;
}

export const refused = (reason: Refused["reason"], message: string): Refused => ({ type: "refused", reason, message });

const superseded = (name: string): Refused => refused("superseded", `Another runner has taken over the name ${name}.`);

const leaseOf = (tx: Tx): Runner["lease"] => ({
  hub: tx.hub.id,
  until: tx.now + missesAllowed * tx.hub.settings.timings.pingEveryMs,
});

const hubsKept = 8;

/** These go into a command that a person pastes, so one with anything that a shell would act on is left out. */
const pastableHubs = ({ hubs }: Hello): Runner["hubs"] =>
  hubs?.filter((hub) => /^https?:\/\/(\[[\da-f:.]+\])?[\w.:/%-]{0,200}$/i.test(hub)).slice(0, hubsKept);

const objection = (hello: Hello, known: Runner | undefined, live: boolean): Refused | undefined => {
  if (!known) return undefined;
  if (known.instance === hello.instance) {
    // Its list of runs is out of date, and would retire every run that has begun since.
    const stale = (hello.dial ?? 0) < (known.dial ?? 0);
    return stale ? refused("try-again", "This runner has connected again since it said this hello.") : undefined;
  }
  if (hello.resumed) return superseded(hello.name);
  if (!live || hello.force) return undefined;
  // Only one process can hold a spool, so this is a restart whose old connection has yet to lapse.
  if (known.spool === hello.spool) {
    return refused("try-again", `The last connection of ${hello.name} has not lapsed yet. --force would not wait.`);
  }
  return refused(
    "name-taken",
    `A runner named ${hello.name} is already connected. Choose another --name, or pass --force to stop that one and take over.`,
  );
};

/** Open runs that the runner was given and no longer has. One that it has yet to be given stays in the outbox. */
const retireLostRuns = Effect.fnUntraced(function* (tx: Tx, hello: Hello): Steps<void> {
  const held = new Set(hello.runs);
  for (const { id } of yield* scanDocuments(tx.hub, "runs", "openByRunner", { match: hello.name })) {
    const run = held.has(id) ? undefined : yield* tx.get("runs", id);
    if (!run || !isOpen(run.facts.status) || run.resting) continue;
    const opener = run.openedBy && messageRow({ to: run.agent ?? "", id: run.openedBy });
    const row = yield* tx.get("outbox", opener || orderRow(id, "start"));
    // The answer to an attempt on another spool may still arrive and close the row, and then nothing would end the run.
    const undelivered = row !== undefined && (row.attempt?.target ?? hello.spool) === hello.spool;
    if (run.facts.status === "queued" && undelivered) continue;
    yield* retire(tx, run, `Runner ${hello.name} came back without this run.`);
  }
});

export const register = (principal: Principal, hello: Hello): UseCase<Seat | Refused> =>
  transact(
    Effect.fnUntraced(function* (tx) {
      const { name, version, instance, dial, spool, offers } = hello;
      if (principal.kind === "agent" || (principal.kind === "runner" && principal.name !== name)) {
        return refused(
          "unauthorized",
          `This token is for ${principal.kind} ${principal.name}, not for runner ${name}.`,
        );
      }
      const known = yield* tx.get("runners", name);
      const live = yield* isRunnerLive(tx, known);
      const epoch = (known?.epoch ?? 0) + 1;
      const seen = {
        name,
        version,
        instance,
        dial,
        spool,
        hubs: pastableHubs(hello),
        offers,
        epoch,
        lastSeenAt: tx.now,
      };
      if (hello.protocol !== relayProtocol) {
        if (!live) tx.put("runners", name, { ...seen, compatible: false, lease: null });
        return refused("incompatible", `This hub speaks relay protocol ${relayProtocol}, not ${hello.protocol}.`);
      }
      const refusal = objection(hello, known, live);
      if (refusal) return refusal;
      yield* storeOffers(tx, { ...seen, compatible: true, lease: leaseOf(tx) }, []);
      yield* retireLostRuns(tx, hello);
      const seat: Seat = {
        type: "seat",
        name,
        instance,
        epoch: seen.epoch,
        token: principal.token,
        cursor: `${name}/${spool}`,
      };
      return seat;
    }),
    `runner:${hello.name}`,
  );

/** Why this connection may no longer speak for its runner, if it may not. */
export const seatLost = Effect.fnUntraced(function* (read: Reader, seat: Seat): Steps<Refused | undefined> {
  if (seat.token !== undefined && !(yield* read.get("tokens", seat.token))) {
    return refused("unauthorized", "This runner's token was revoked.");
  }
  const runner = yield* read.get("runners", seat.name);
  if (runner?.epoch === seat.epoch) return undefined;
  return runner?.instance === seat.instance
    ? refused("try-again", "A newer connection of this runner has replaced this one.")
    : superseded(seat.name);
});

/** A write for a connection, which holds only while that connection has the name. */
export const fenced = <A>(seat: Seat, body: (tx: Tx, runner: Runner) => Step<A>): UseCase<A> =>
  transact(
    Effect.fnUntraced(function* (tx) {
      const lost = yield* seatLost(tx, seat);
      const runner = yield* tx.get("runners", seat.name);
      if (lost || !runner) return yield* fail("refused", lost?.message ?? "The runner is not registered.");
      return yield* body(tx, runner);
    }),
    `runner:${seat.name}`,
  );

/** Resolves to whether the lease had lapsed, in which case work may be waiting for it. */
export const renew = (seat: Seat): UseCase<boolean> =>
  fenced(seat, (tx, runner) =>
    Effect.map(isRunnerLive(tx, runner), (live) => {
      tx.put("runners", seat.name, { ...runner, lease: leaseOf(tx), lastSeenAt: tx.now });
      return !live;
    }),
  );

/** The hub's own look at a run whose runner it cannot reach. Once is enough until the run is heard from again. */
export const recordOffline = (tx: Tx, run: Run): Step<Run> => {
  const { status, probe, probedAt, lastAliveAt } = run.facts;
  const known = probe === "offline" && (probedAt ?? 0) > (lastAliveAt ?? 0);
  if (status !== "running" || known) return Effect.succeed(run);
  return recordEvent(tx, run, { type: "probe", at: tx.now, result: "offline" });
};

/** Does nothing for a connection that has a successor. */
export const release = (seat: Seat): UseCase<void> =>
  transact(
    Effect.fnUntraced(function* (tx) {
      const runner = yield* tx.get("runners", seat.name);
      if (runner?.epoch !== seat.epoch) return;
      tx.put("runners", seat.name, { ...runner, lease: null });
      for (const { id } of yield* scanDocuments(tx.hub, "runs", "openByRunner", { match: seat.name })) {
        const run = yield* tx.get("runs", id);
        if (run) yield* recordOffline(tx, run);
      }
    }),
    `runner:${seat.name}`,
  );
