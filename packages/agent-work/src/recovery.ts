/** Takes the step that `recoveryStep` names. It is stored with its order, so no crash can make it be taken twice. */
import { type RecoveryFacts, type RecoveryStep, recoveryStep } from "@runwarden/work-report/plain/overview";
import type { Draft } from "./decision.ts";
import { fold, record } from "./events.ts";
import { awaitsOf, type Run } from "./run.ts";
import { cancel } from "./stopping.ts";

interface Recovery extends Pick<RecoveryFacts, "recover" | "input"> {
  readonly run: Run;
  readonly lead: string | undefined;
  readonly graceMs: number;
  /** A stop or crash of its runner has just cut it off. */
  readonly cutOff: boolean;
}

/** The runner no longer has the run, and the ending that it reports next is not the run's. */
const awaitResume = (draft: Draft, run: Run): void => {
  const place = { type: "waiting", awaits: awaitsOf(run), resuming: true } as const;
  const unparked = run.facts.waitingReason ? fold(draft, run, { type: "resumed", at: draft.now }) : run;
  fold(draft, { ...unparked, place }, { type: "parked", at: draft.now, reason: "platform_interrupt" });
};

const take = (draft: Draft, { lead, graceMs }: Recovery, run: Run, { step, text }: RecoveryStep): void => {
  const { id, agent = "", runner = "", logged, facts } = run;
  const stepId = `m-${step}-${id.slice(-40)}-${logged}`;
  if (step === "tell_lead") {
    const notice = `Runwarden: about your subordinate ${agent}. ${text}`;
    draft.cause({ type: "notice", to: lead ?? "", id: stepId, text: notice });
  } else if (step === "stop") {
    cancel(draft, { run, startUnsent: false, graceMs, from: undefined });
  } else {
    if (step === "resume") awaitResume(draft, run);
    const order = {
      type: "recover",
      id: stepId,
      agent,
      run: id,
      step,
      text,
      instructions: facts.instruction ?? 0,
    } as const;
    draft.cause({ type: "order", runner, order });
  }
};

export const recover = (draft: Draft, command: Recovery): void => {
  const { run, lead, cutOff } = command;
  const facts = {
    run: { ...run.facts, id: run.id, title: run.title },
    history: run.recovery,
    recover: command.recover && run.place.type === "driven" && run.runner !== undefined,
    input: command.input,
    hasLead: lead !== undefined,
    cutOff,
  };
  const next = recoveryStep(facts, draft.now, draft.policy);
  if (!next) return;
  const event = { type: "recovery", at: draft.now, step: next.step, why: next.why } as const;
  take(draft, command, fold(draft, { ...run, recovery: next.history }, event), next);
};

/** Any other step that is refused has simply not helped, and the next follows it. */
export const recoveryRefused = (draft: Draft, { run, why }: { readonly run: Run; readonly why: string }): void => {
  if (run.place.type !== "waiting" || !run.place.resuming) return;
  const outcome = `Its runner stopped during the run, and could not resume it: ${why}`;
  record(draft, run, { type: "ended", at: draft.now, status: "interrupted", outcome });
};
