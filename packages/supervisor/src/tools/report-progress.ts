import { type Run, withProgress } from "@runwarden/agent-work";
import { Id, textUpTo } from "@runwarden/protocol/internal";
import { isOpen } from "@runwarden/run-health/plain";
import { toBody } from "@runwarden/work-report/plain";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { belongsTo } from "../agents/access.ts";
import { claimOf } from "../agents/standing.ts";
import type { Step, Tx } from "../kernel/transaction.ts";
import type { Agent } from "../ports/documents.ts";
import { fail } from "../ports/failures.ts";
import { onRun } from "../work/commit.ts";
import { currentRun, transactOnceStarted } from "../work/delegation.ts";
import { maskedNote } from "../work/notices.ts";
import { defineTool, type Tool } from "./tool.ts";

/** A swept run still holds the claim, so an agent that was only slow can correct what was inferred. */
const ownRun = (tx: Tx, caller: Agent, named: string | undefined): Step<Run> =>
  Effect.gen(function* () {
    const id = named ?? (yield* currentRun(tx, caller))?.id ?? (yield* claimOf(tx, caller.name)).run;
    const run = id === null ? undefined : yield* tx.get("runs", id);
    if (run?.agent !== caller.name || !belongsTo(run, caller))
      return yield* fail("not-found", `You have no ${named ? `run ${named}` : "open run"}.`);
    if (run.facts.status === "queued") {
      return yield* fail("refused", `Run ${run.id} has not started. Its objective comes as a message.`);
    }
    if (isOpen(run.facts.status) || run.facts.inferred) return run;
    return yield* fail("refused", `Run ${run.id} has already ended: ${run.facts.status}.`);
  });

export const reportProgress: Tool = defineTool({
  name: "report_progress",
  description:
    "Tells your lead and the owner what you are doing, in one line. If you got your objective from read_messages or a channel, this is your only sign of life: call it every few minutes, and end the run with a status. If you give up, say so with the status failed.",
  input: Schema.Struct({
    text: textUpTo("messageCharacters").annotate({ description: "With a status, the run's whole answer." }),
    status: Schema.optionalKey(Schema.Literals(["completed", "failed", "cancelled"])),
    run: Schema.optionalKey(Id.annotate({ description: "By default, the run that you are in." })),
  }),
  output: Schema.Struct({ run: Id, status: Schema.String, stopping: Schema.Boolean, message: Schema.String }),
  annotations: {},
  handler: (caller, { text, status, run: named }) =>
    transactOnceStarted(
      caller,
      Effect.fnUntraced(function* (tx) {
        let run = yield* ownRun(tx, caller, named);
        const event = status ? ({ type: "ended", status, outcome: text } as const) : ({ type: "activity" } as const);
        // A runner reports the activity of the engines that it drives.
        if (status || run.runner === undefined) {
          run = yield* onRun(tx, { type: "report", run, event: { ...event, at: tx.now }, byAgent: true });
        }
        const open = isOpen(run.facts.status);
        if (open) tx.put("runs", run.id, withProgress(run, text));
        const stopping = open && run.facts.cancelRequestedAt != null;
        const failing = run.gaveUp === undefined ? "" : " The run ends as failed when your turn does.";
        const recorded = `Recorded.${stopping ? " You have been asked to stop this run." : failing}`;
        const message = open ? recorded : `Run ${run.id} has ended: ${run.facts.status}.`;
        return { run: run.id, status: run.facts.status, stopping, message: message + maskedNote(toBody(text).masked) };
      }),
    ),
});
