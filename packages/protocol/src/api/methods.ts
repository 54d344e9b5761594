import type { Input, Operation, Output } from "./operations.ts";
import type { ReportedEvent } from "./runs.ts";

type Arguments<O extends Operation> = O extends "report"
  ? [events: ReportedEvent | ReadonlyArray<ReportedEvent> | Input<O>]
  : Record<never, never> extends Input<O>
    ? [input?: Input<O>]
    : [input: Input<O>];

/** Every operation as a function. An input with no required field may be left out, and `report` takes one or many. */
export type Methods = { readonly [O in Operation]: (...input: Arguments<O>) => Promise<Output<O>> };
