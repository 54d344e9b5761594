/** What is waiting, counted at each scrape from indexes that hold no history. */
import { type Failure, fail, type Store } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Metric from "effect/Metric";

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

export const measureBacklog = (store: Store["Service"]): Effect.Effect<void, Failure> =>
  Effect.gen(function* () {
    const kinds = (yield* store.scan("outbox", "all")).map(({ document }) => document.work.kind);
    const unsettled = (yield* store.scan("messages", "unsettled")).map(({ document }) => document.state);
    const unfiled = (yield* store.scan("filings", "unfiled")).map(({ document }) => document.state);
    yield* tally(outbox, "kind", ["command", "message", "filing", "notification", "reminder"], kinds);
    yield* tally(messages, "state", ["queued", "sent", "accepted", "failed", "expired"], unsettled);
    yield* tally(filings, "state", ["pending", "needs-consent", "failed"], unfiled);
  }).pipe(Effect.mapError(() => fail("unavailable", "The hub cannot read its database.")));
