/** The gauges are read from status at each scrape, so an alert cannot disagree with what a person sees. */
import type { Status } from "@runwarden/protocol";
import { Health } from "@runwarden/run-health";
import { owner, Store, Supervisor } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import type { HttpRouter } from "effect/http/HttpRouter";
import * as HttpServerResponse from "effect/http/HttpServerResponse";
import * as Layer from "effect/Layer";
import * as Metric from "effect/Metric";
import * as PrometheusMetrics from "effect/observability/PrometheusMetrics";
import { measureBacklog } from "./backlog-metrics.ts";
import { requireOwner } from "./bearer.ts";
import { addRoute } from "./route.ts";

const openRuns = Metric.gauge("runwarden_open_runs", { description: "Open runs, by verdict." });
const agents = Metric.gauge("runwarden_agents", { description: "Agents, by whether they can take work." });
const marks = Metric.gauge("runwarden_marks", { description: "Needs-you marks that are not dismissed." });

const measure = Effect.fnUntraced(function* (status: Status) {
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
        yield* measure(yield* supervisor.call("status", owner, {}));
        yield* measureBacklog(store);
        const contentType = "text/plain; version=0.0.4; charset=utf-8";
        return HttpServerResponse.text(yield* PrometheusMetrics.format(), { contentType });
      }),
    ),
  ),
);
