/** Tries a message on each tier that the session really has, and records every attempt. */
import { afterAttempt, planDelivery } from "@runwarden/delivery-resilience/plain";
import type { CommandResult, TierAttempt } from "@runwarden/protocol/internal";
import { Name } from "@runwarden/protocol/internal";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import type { OutgoingMessage, SendResult, Session } from "../engine.ts";
import { note } from "../wording.ts";
import { callEngine } from "./context.ts";

export interface Delivery extends OutgoingMessage {
  readonly hint?: string | undefined;
  readonly strict?: string | undefined;
}

const sendWithinMs = 30_000;
const attemptsKept = 32;
const isName = Schema.is(Name);

const attemptOf = (tier: string, result: TierAttempt["result"], why?: string): TierAttempt => ({
  tier: isName(tier) ? tier : "unnamed",
  result,
  ...(why ? { why: note(why) } : {}),
});

export const wasWritten = ({ outcome }: CommandResult): boolean => outcome === "done" || outcome === "unknown";

/** `beforeSend` stores the answer that a crash would leave. If it returns a cause instead, nothing is sent. */
export const cascade = Effect.fnUntraced(function* (
  session: Session,
  { id, text, hint, strict }: Delivery,
  beforeSend: (ifLost: CommandResult) => Effect.Effect<string | undefined>,
): Effect.fn.Return<CommandResult> {
  const transports = new Map(session.transports().map((transport) => [transport.tier, transport]));
  const plan = planDelivery({ hint, strict, available: [...transports.keys()] });
  const attempts = plan.skipped.map(({ tier, reason }) => attemptOf(tier, "skipped", reason));
  const answer = (outcome: CommandResult["outcome"], tried: ReadonlyArray<TierAttempt>): CommandResult => {
    const why = outcome === "done" ? undefined : (tried.at(-1)?.why ?? "no tier took the message");
    return { outcome, attempts: tried.slice(-attemptsKept), ...(why ? { why } : {}) };
  };

  for (const tier of plan.tiers) {
    const transport = transports.get(tier);
    if (!transport) continue;
    const lost = { ...attemptOf(tier, "unknown"), why: "the runner stopped while it was writing the message" };
    const obstacle = yield* beforeSend({ ...answer("unknown", [...attempts, lost]), confirms: transport.confirms() });
    if (obstacle !== undefined) return answer("retry", [...attempts, attemptOf(tier, "held", obstacle)]);
    const { result, why } = yield* callEngine(() => transport.send({ id, text }), sendWithinMs).pipe(
      Effect.catch((cause) => Effect.succeed<SendResult>({ result: "unknown", why: cause })),
    );
    attempts.push(attemptOf(tier, result, why));
    const { action } = afterAttempt(plan, tier, result);
    if (action === "hold") return answer("retry", attempts);
    if (action === "done") {
      return { ...answer(result === "unknown" ? "unknown" : "done", attempts), confirms: transport.confirms() };
    }
  }
  return answer(strict === undefined || strict === "auto" ? "retry" : "refused", attempts);
});
