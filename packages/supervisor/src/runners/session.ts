/** One runner connection, from its hello to its end. It is live only while round trips succeed. */
import type { Channel, HubFrame, RunnerFrame } from "@runwarden/protocol";
import type { CommandResult } from "@runwarden/protocol/internal";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Latch from "effect/Latch";
import * as Option from "effect/Option";
import * as Queue from "effect/Queue";
import { type Connection, ThisHub } from "../kernel/hub.ts";
import { missesAllowed } from "../kernel/leases.ts";
import { heartbeatEveryMs } from "../kernel/settings.ts";
import { reader, type UseCase } from "../kernel/transaction.ts";
import type { Principal } from "../ports/principal.ts";
import { storeOffers } from "./offers.ts";
import {
  fenced,
  lossOf,
  type RefusedFrame,
  type Registration,
  refused,
  register,
  release,
  renew,
} from "./registration.ts";
import { storeReports } from "./reports.ts";

type RunnerChannel = Channel<RunnerFrame, HubFrame>;
type Write = Extract<RunnerFrame, { type: "reports" | "offers" }>;

const write = (registration: Registration, channel: RunnerChannel, frame: Write): UseCase<void> =>
  frame.type === "offers"
    ? fenced(registration, (tx, runner) => storeOffers(tx, { ...runner, offers: frame.offers }, runner.offers))
    : Effect.flatMap(storeReports(registration, frame.reports), channel.send);

/** Ends with the hub's last word to the runner, or with none when the channel closed. */
const converse = Effect.fnUntraced(function* (registration: Registration, channel: RunnerChannel, onReady: () => void) {
  const hub = yield* ThisHub;
  const { pingEveryMs } = hub.settings.timings;
  const asked = new Map<number, Deferred.Deferred<CommandResult | undefined>>();
  const writes = yield* Queue.bounded<Write>(4);
  const doubt = Latch.makeUnsafe(true);
  const ponged = Latch.makeUnsafe();
  const unanswered = Latch.makeUnsafe();
  let requests = 0;
  let pings = 0;
  let pongs = 0;
  let closed = false;

  const connection: Connection = {
    epoch: registration.epoch,
    token: registration.token,
    recheck: () => doubt.openUnsafe(),
    ask: Effect.fnUntraced(function* (command, timeoutMs) {
      if (closed) return undefined;
      const request = ++requests;
      const answer = Deferred.makeUnsafe<CommandResult | undefined>();
      asked.set(request, answer);
      const result = yield* channel
        .send({ type: "request", request, command })
        .pipe(
          Effect.andThen(Deferred.await(answer)),
          Effect.timeoutOption(timeoutMs),
          Effect.ensuring(Effect.sync(() => asked.delete(request))),
        );
      if (Option.isNone(result) && command.type !== "look") unanswered.openUnsafe();
      return Option.getOrUndefined(result);
    }),
  };

  yield* Effect.addFinalizer(() =>
    Effect.sync(() => {
      closed = true;
      if (hub.connections.get(registration.name) === connection) hub.connections.delete(registration.name);
      for (const answer of asked.values()) Deferred.doneUnsafe(answer, Effect.succeed(undefined));
    }),
  );
  yield* channel.send({
    type: "welcome",
    epoch: registration.epoch,
    acked: (yield* hub.store.get("cursors", registration.cursor))?.document.seq ?? 0,
    now: yield* hub.store.now,
    pingEveryMs,
    // Half a ping short of the lease, which leaves a runner the time to reach another hub before it is called offline.
    silenceLimitMs: Math.ceil((missesAllowed - 0.5) * pingEveryMs),
    heartbeatEveryMs: heartbeatEveryMs(hub.settings),
  });
  const rival = hub.connections.get(registration.name);
  if (!rival || rival.epoch < registration.epoch) hub.connections.set(registration.name, connection);
  rival?.recheck();
  onReady();

  const listen = Effect.gen(function* () {
    for (;;) {
      const frame = yield* channel.receive;
      if (frame.type === "hello") return refused("try-again", "A connection has one hello.");
      if (frame.type === "result") {
        const answer = asked.get(frame.request);
        if (answer) yield* Deferred.succeed(answer, frame.result);
      } else if (frame.type !== "pong") {
        yield* Queue.offer(writes, frame);
      } else if (frame.ping > pongs && frame.ping <= pings) {
        pongs = frame.ping;
        ponged.openUnsafe();
      }
    }
  }).pipe(Effect.catchTag("ChannelClosed", () => Effect.succeed(undefined)));

  const ping = Effect.gen(function* () {
    while (pings - pongs < missesAllowed) {
      const frame: HubFrame = { type: "ping", ping: ++pings, now: yield* hub.store.now };
      // A full socket must not stop the count of misses.
      yield* Effect.forkChild(channel.send(frame));
      yield* Effect.sleep(pingEveryMs);
    }
    return refused("try-again", `${missesAllowed} pings went unanswered.`);
  });

  const guard = Effect.gen(function* () {
    for (;;) {
      yield* Effect.andThen(doubt.await, doubt.close);
      const lost = yield* lossOf(yield* reader, registration);
      if (lost) return lost;
    }
  });

  const keepLease = Effect.gen(function* () {
    yield* Effect.andThen(ponged.await, ponged.close);
    if (yield* renew(registration)) onReady();
  }).pipe(Effect.forever);

  const keepWriting = Effect.gen(function* () {
    const frame = yield* Queue.take(writes);
    yield* write(registration, channel, frame);
    if (frame.type === "offers") onReady();
  }).pipe(Effect.forever);

  /** One order may just be slow. A runner is unresponsive only if it also ignores one that needs no work at all. */
  const checkOrders = Effect.gen(function* () {
    yield* Effect.andThen(unanswered.await, unanswered.close);
    const { commandTimeoutMs } = hub.settings.timings;
    const unresponsive = !(yield* connection.ask({ type: "lookup", id: "m-none", round: 0 }, commandTimeoutMs));
    yield* fenced(registration, (tx, runner) =>
      Effect.sync(() => {
        if (unresponsive !== (runner.unresponsive ?? false))
          tx.put("runners", runner.name, { ...runner, unresponsive });
      }),
    );
    if (!unresponsive) onReady();
  }).pipe(Effect.forever);

  const ends: ReadonlyArray<UseCase<RefusedFrame | undefined>> = [
    listen,
    ping,
    guard,
    keepLease,
    keepWriting,
    checkOrders,
  ];
  return yield* Effect.raceAllFirst(ends).pipe(
    Effect.catch((error) =>
      Effect.flatMap(reader, (read) =>
        Effect.map(lossOf(read, registration), (lost) => lost ?? refused("try-again", error.message)),
      ),
    ),
  );
}, Effect.scoped);

/** `onReady` is called whenever the runner may be able to take what it could not before. */
export const serveRunner = (
  principal: Principal,
  channel: RunnerChannel,
  onReady: () => void,
): Effect.Effect<void, never, ThisHub> =>
  Effect.gen(function* () {
    const { settings } = yield* ThisHub;
    const hello = yield* Effect.timeout(channel.receive, missesAllowed * settings.timings.pingEveryMs);
    if (hello.type !== "hello") return yield* channel.send(refused("try-again", "The first frame must be a hello."));
    const registration = yield* register(principal, hello);
    if (registration.type === "refused") return yield* channel.send(registration);
    yield* Effect.logInfo("Runner connected").pipe(
      Effect.annotateLogs({ runner: registration.name, epoch: registration.epoch }),
    );
    const last = yield* converse(registration, channel, onReady).pipe(
      Effect.ensuring(Effect.ignore(release(registration))),
    );
    yield* Effect.logInfo("Runner left").pipe(
      Effect.annotateLogs({ runner: registration.name, why: last?.message ?? "closed" }),
    );
    if (last) yield* Effect.timeoutOption(channel.send(last), settings.timings.lookTimeoutMs);
  }).pipe(Effect.catch((error) => channel.send(refused("try-again", error.message))));
