/** The owner, who knows only what status shows and does what its marks say. What has no mark stays stuck. */
import type { Status } from "@runwarden/protocol";
import { type Failure, owner } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import { second } from "./cast.ts";
import { answersTo } from "./ledger.ts";
import { isRecovered } from "./recovery-checks.ts";
import type { Stage } from "./stage.ts";
import { consent } from "./workload.ts";

type Mark = Status["marks"][number];

/** Allows or denies, and may say it again or think better of it. */
const answer = Effect.fnUntraced(function* ({ world, ledger, call }: Stage, run: string) {
  const { dice } = world;
  const question = ledger.stored("runs").get(run)?.facts.waitingIds?.at(-1);
  if (question === undefined) return;
  const answers = answersTo(ledger, question);
  // One at a time, so that it is known which acknowledgement was the last.
  if (answers.underWay) return;
  answers.underWay = true;
  for (let left = dice.between(1, 3); left > 0; left--) {
    const decision = dice.pick(["allow", "deny"]);
    const result = yield* call("answer", owner, { run, question, decision }).pipe(
      Effect.match({ onSuccess: () => "acknowledged", onFailure: ({ code }) => code }),
    );
    world.note("owner", `answers ${decision} to ${question}: ${result}`);
    if (result === "acknowledged") answers.acknowledged = decision;
    if (result === "unavailable") answers.unreplied.add(decision);
    yield* Effect.sleep(dice.between(0, dice.pick([20, 3 * second])));
  }
  answers.underWay = false;
});

const remedy = (stage: Stage, mark: Mark): Effect.Effect<unknown, Failure> | undefined => {
  const { world, ledger, call } = stage;
  const { id } = mark.subject;
  if (mark.action === "consent") return consent(stage);
  if (mark.subject.kind === "filing" && world.mishap(0.5)) return call("retryFiling", owner, { filing: id });
  if (mark.action === "retry" && mark.subject.kind === "run") return call("retry", owner, { run: id });
  if (mark.action === "answer") return answer(stage, id);
  // Mostly the owner lets recovery try first.
  if (mark.action === "cancel" && isRecovered(mark.agent) && world.dice.chance(0.85)) return undefined;
  // A run that only reports is left to the sweeper.
  if (mark.action === "cancel" && mark.agent) return call("cancel", owner, { run: id });
  // Only in the storm, so that no remedy hides a lane that would never have moved.
  if (mark.action === "unstick" && mark.agent && world.mishap(0.3)) {
    return call("unstick", owner, { agent: mark.agent });
  }
  const message = mark.subject.kind === "message" ? ledger.stored("messages").get(id) : undefined;
  if (!message || message.state === "queued" || !(message.outcomeOf || world.mishap(0.3))) return undefined;
  const giveUp = message.round > 0 || ledger.consumed.has(id) || world.dice.chance(0.3);
  return call(giveUp ? "dropMessage" : "retryMessage", owner, { message: id });
};

export const attendTo = (stage: Stage, marks: Status["marks"]): void => {
  for (const mark of marks) {
    const action = stage.world.dice.chance(0.7) ? remedy(stage, mark) : undefined;
    if (!action) continue;
    stage.world.note("owner", `acts on ${mark.cause}: ${mark.remedy}`);
    stage.act(Effect.asVoid(action));
  }
};
