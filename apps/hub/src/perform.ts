/** From input that nobody has checked to an operation's output. Methods and HTTP both come through here. */
import { type Input, type Operation, operations } from "@runwarden/protocol";
import { ReportedEvent } from "@runwarden/protocol/internal";
import type { Failure, Principal, Supervisor } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import * as Metric from "effect/Metric";
import * as Predicate from "effect/Predicate";
import * as Schema from "effect/Schema";
import { decoder } from "./decode.ts";

type Decode = (input: unknown) => Effect.Effect<Input<Operation>, Failure>;

const decodeEvent = decoder(ReportedEvent, "event");
const decodeBatch = decoder(operations.report.input, "input");
/** An empty Struct would take anything. */
const decodeNothing = decoder(Schema.Record(Schema.String, Schema.Never.annotate({ message: "unknown key" })), "input");

const decodeEvents: Decode = (input) => {
  if (Array.isArray(input)) return decodeBatch({ events: input });
  if (Predicate.hasProperty(input, "events")) return decodeBatch(input);
  return Effect.map(decodeEvent(input), (event) => ({ events: [event] }));
};

const decoderFor = (operation: Operation, from: "values" | "text"): Decode => {
  if (operation === "report") return decodeEvents;
  if (Object.keys(operations[operation].input.fields).length === 0) return decodeNothing;
  const schema: Schema.Codec<Input<Operation>> = operations[operation].input;
  return decoder(from === "text" ? Schema.toCodecStringTree(schema) : schema, "input");
};

const calls = Metric.counter("runwarden_operations_total", {
  description: "Calls of each operation, by result.",
  incremental: true,
});

/** With `from: "text"`, numbers and booleans arrive as strings, as in a query. */
export const performer = (
  supervisor: Supervisor["Service"],
  operation: Operation,
  from: "values" | "text",
): ((principal: Principal, input: unknown) => Effect.Effect<unknown, Failure>) => {
  const decode = decoderFor(operation, from);
  const count = (result: string): Effect.Effect<void> =>
    Metric.update(Metric.withAttributes(calls, { operation, result }), 1);
  const succeeded = count("ok");
  return (principal, input) =>
    decode(input).pipe(
      Effect.flatMap((decoded) => supervisor.call(operation, principal, decoded)),
      Effect.tap(succeeded),
      Effect.tapError(({ code }) => count(code)),
    );
};
