/** The gauges are read at each scrape, verdicts from status, so an alert cannot disagree with what a person sees. */
import type { Status } from "@runwarden/protocol";
import { Health } from "@runwarden/run-health";
import { type Failure, owner, Store, Supervisor } from "@runwarden/supervisor";
import { fail } from "@runwarden/supervisor/internal";
import * as Effect from "effect/Effect";
import type { HttpRouter } from "effect/http/HttpRouter";
import * as HttpServerResponse from "effect/http/HttpServerResponse";
import * as Layer from "effect/Layer";
import * as Metric from "effect/Metric";
import * as PrometheusMetrics from "effect/observability/PrometheusMetrics";
import { addRoute, requireOwner } from "./route.ts";

const outbox = Metric.gauge("runwarden_outbox_rows", { description: "Work in the outbox, by kind." });
const messages = Metric.gauge("runwarden_messages", {
  description: "Messages neither consumed nor dropped, by state.",
});
const filings = Metric.gauge("runwarden_filings", { description: "Filings neither filed nor dropped, by state." });

/** Each of `always` is set, so a count that falls to zero does not keep its last value. */
const tally = (
  gauge: Metric.Gauge<number>,
  label: string,
  always: ReadonlyArray<string>,
  seen: ReadonlyArray<string>,
): Effect.Effect<void> =>
  Effect.forEach(
    always,
    (word) =>
      Metric.update(Metric.withAttributes(gauge, { [label]: word }), seen.filter((each) => each === word).length),
    { discard: true },
  );

/** What is waiting, from indexes that hold no history. */
const measureBacklog = (store: Store["Service"]): Effect.Effect<void, Failure> =>
  Effect.gen(function* () {
    const kinds = (yield* store.scan("outbox", "all")).map(({ document }) => document.work.kind);
    const unsettled = (yield* store.scan("messages", "unsettled")).map(({ document }) => document.state);
    const unfiled = (yield* store.scan("filings", "unfiled")).map(({ document }) => document.state);
    yield* tally(outbox, "kind", ["command", "message", "filing", "notification", "reminder"], kinds);
    yield* tally(messages, "state", ["queued", "sent", "accepted", "failed", "expired"], unsettled);
    yield* tally(filings, "state", ["pending", "needs-consent", "failed"], unfiled);
  }).pipe(Effect.mapError(() => fail("unavailable", "The hub cannot read its database.")));

const openRuns = Metric.gauge("runwarden_open_runs", { description: "Open runs, by verdict." });
const agents = Metric.gauge("runwarden_agents", { description: "Agents, by whether they can take work." });
const marks = Metric.gauge("runwarden_marks", { description: "Needs-you marks that are not dismissed." });

const measureStatus = Effect.fnUntraced(function* (status: Status) {
  for (const health of Health.literals.filter((word) => word !== "ended")) {
    const count = status.runs.filter((run) => run.health === health).length;
    yield* Metric.update(Metric.withAttributes(openRuns, { health }), count);
  }
  for (const canWork of [true, false]) {
    const count = status.agents.filter((agent) => agent.connectivity.canWork === canWork).length;
    yield* Metric.update(Metric.withAttributes(agents, { can_work: String(canWork) }), count);
  }
  yield* Metric.update(marks, status.marks.length);
});

export const metricsRoute: Layer.Layer<never, never, HttpRouter | Supervisor | Store> = Layer.effectDiscard(
  Effect.flatMap(Effect.all([Supervisor, Store]), ([supervisor, store]) =>
    addRoute(
      "GET",
      "/metrics",
      Effect.fnUntraced(function* (request) {
        yield* requireOwner(supervisor, request);
        yield* measureStatus(yield* supervisor.call("status", owner, {}));
        yield* measureBacklog(store);
        const contentType = "text/plain; version=0.0.4; charset=utf-8";
        return HttpServerResponse.text(yield* PrometheusMetrics.format(), { contentType });
      }),
    ),
  ),
);
