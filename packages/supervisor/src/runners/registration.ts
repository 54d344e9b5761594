/** Who has a runner's name: admitting a connection, fencing its writes, and letting it go. */
import type { Hello, HubFrame } from "@runwarden/protocol";
import { relayProtocol, runnerAbilities } from "@runwarden/protocol/internal";
import * as Effect from "effect/Effect";
import { isRunnerLive, missesAllowed } from "../kernel/leases.ts";
import {
  type Reader,
  type Step,
  type Steps,
  scanDocuments,
  type Tx,
  transact,
  type UseCase,
} from "../kernel/transaction.ts";
import type { Runner } from "../ports/documents.ts";
import { fail } from "../ports/failures.ts";
import type { Principal } from "../ports/principal.ts";
import { onRun } from "../work/commit.ts";
import { startRow } from "../work/rows.ts";
import { storeOffers } from "./offers.ts";

export type RefusedFrame = Extract<HubFrame, { type: "refused" }>;

/** One admitted connection. */
export interface Registration {
  readonly type: "admitted";
  readonly name: string;
  readonly instance: string;
  readonly epoch: number;
  readonly token: string | undefined;
  /** The key of its spool's cursor. */
  readonly cursor: string;
}

export const refused = (reason: RefusedFrame["reason"], message: string): RefusedFrame => ({
  type: "refused",
  reason,
  message,
});

const superseded = (name: string): RefusedFrame =>
  refused("superseded", `Another runner has taken over the name ${name}.`);

const leaseOf = (tx: Tx): Runner["lease"] => ({
  hub: tx.hub.id,
  until: tx.now + missesAllowed * tx.hub.settings.timings.pingEveryMs,
});

const hubsKept = 8;

/** These go into a command that a person pastes, so one with anything that a shell would act on is left out. */
const pastableHubs = ({ hubs }: Hello): Runner["hubs"] =>
  hubs?.filter((hub) => /^https?:\/\/(\[[\da-f:.]+\])?[\w.:/%-]{0,200}$/i.test(hub)).slice(0, hubsKept);

const objection = (hello: Hello, known: Runner | undefined, live: boolean): RefusedFrame | undefined => {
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

const retireLostRuns = Effect.fnUntraced(function* (tx: Tx, hello: Hello): Steps<void> {
  const held = new Set(hello.runs);
  for (const { key } of yield* tx.scan("runs", "openByRunner", { match: hello.name })) {
    const run = held.has(key) ? undefined : yield* tx.get("runs", key);
    if (!run) continue;
    const row = yield* tx.get("outbox", startRow(run));
    // The answer to an attempt on another spool may still arrive and close the row, and then nothing would end the run.
    const startPending = row !== undefined && (row.attempt?.target ?? hello.spool) === hello.spool;
    yield* onRun(tx, { type: "runner-lacks", run, startPending, graceMs: tx.hub.settings.timings.stopGraceMs });
  }
});

export const register = (principal: Principal, hello: Hello): UseCase<Registration | RefusedFrame> =>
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
        takes: runnerAbilities.filter((ability) => hello.takes?.includes(ability)),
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
      const registration: Registration = {
        type: "admitted",
        name,
        instance,
        epoch: seen.epoch,
        token: principal.token,
        cursor: `${name}/${spool}`,
      };
      return registration;
    }),
    { turn: `runner:${hello.name}` },
  );

/** Why this connection may no longer speak for its runner, if it may not. */
export const lossOf = Effect.fnUntraced(function* (
  read: Reader,
  registration: Registration,
): Steps<RefusedFrame | undefined> {
  if (registration.token !== undefined && !(yield* read.get("tokens", registration.token))) {
    return refused("unauthorized", "This runner's token was revoked.");
  }
  const runner = yield* read.get("runners", registration.name);
  if (runner?.epoch === registration.epoch) return undefined;
  return runner?.instance === registration.instance
    ? refused("try-again", "A newer connection of this runner has replaced this one.")
    : superseded(registration.name);
});

/** A write for a connection, which holds only while that connection has the name. */
export const fenced = <A>(registration: Registration, body: (tx: Tx, runner: Runner) => Step<A>): UseCase<A> =>
  transact(
    Effect.fnUntraced(function* (tx) {
      const lost = yield* lossOf(tx, registration);
      const runner = yield* tx.get("runners", registration.name);
      if (lost || !runner) return yield* fail("refused", lost?.message ?? "The runner is not registered.");
      return yield* body(tx, runner);
    }),
    { turn: `runner:${registration.name}` },
  );

/** Resolves to whether the lease had lapsed, in which case work may be waiting for it. */
export const renew = (registration: Registration): UseCase<boolean> =>
  fenced(registration, (tx, runner) =>
    Effect.map(isRunnerLive(tx, runner), (live) => {
      tx.put("runners", registration.name, { ...runner, lease: leaseOf(tx), lastSeenAt: tx.now });
      return !live;
    }),
  );

/** Does nothing for a connection that has a successor. */
export const release = (registration: Registration): UseCase<void> =>
  transact(
    Effect.fnUntraced(function* (tx) {
      const runner = yield* tx.get("runners", registration.name);
      if (runner?.epoch !== registration.epoch) return;
      tx.put("runners", registration.name, { ...runner, lease: null });
      for (const run of yield* scanDocuments(tx, "runs", "openByRunner", { match: registration.name })) {
        yield* onRun(tx, { type: "runner-away", run });
      }
    }),
    { turn: `runner:${registration.name}` },
  );
