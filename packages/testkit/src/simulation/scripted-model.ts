/** What an agent does with the messages that reach it: turns of work, questions, limits, delegations, loops and hangs. */
import type { EngineEvent, TurnEnding } from "@runwarden/runner-core";
import * as Effect from "effect/Effect";
import { policy, type Role, second } from "./cast.ts";
import { add, answersTo } from "./ledger.ts";
import type { Machine } from "./machine.ts";
import type { Stage } from "./stage.ts";
import { delegate } from "./workload.ts";

export interface Model {
  readonly working: () => boolean;
  readonly take: (id: string, confirms: boolean) => void;
  /** A person types a prompt. */
  readonly prompt: () => void;
  readonly interrupt: () => void;
  readonly answer: (question: string, decision: "allow" | "deny") => boolean;
  readonly close: (why: string) => void;
  readonly closed: () => boolean;
}

interface Turn {
  stepsLeft: number;
  question?: string | undefined;
  hung?: boolean;
  /** Only the end of its process ends the hang. */
  deaf?: boolean;
}

export const scriptedModel = (
  stage: Stage,
  role: Role,
  machine: Machine,
  emit: (event: EngineEvent) => void,
): Model => {
  const { world, ledger } = stage;
  const { dice } = world;
  const { agent, input } = role;
  const inbox = new Map<string, boolean>();
  let turn: Turn | undefined;
  let limited = false;
  let closed = false;

  /** Only if the same turn is still going. */
  const later = (ms: number, work: () => void): void => {
    const mine = turn;
    machine.after(ms, () => !closed && turn === mine && work());
  };

  const settleInbox = (state: "consumed" | "dropped"): void => {
    for (const [id, confirms] of inbox) {
      world.note(agent, `${state} ${id}`);
      const rounds = 1 + (ledger.stored("messages").get(id)?.round ?? 0);
      if (state === "consumed" && add(ledger.consumed, id, 1) > rounds) {
        world.violate("nothing is consumed twice", `${agent} read ${id} again, and no person asked for that.`);
      }
      if (confirms) emit({ type: "receipt", message: id, state });
    }
    inbox.clear();
  };

  const close = (why: string): void => {
    if (closed) return;
    if (turn?.hung) ledger.silentAt.set(agent, world.now());
    closed = true;
    turn = undefined;
    world.note(agent, `closed: ${why}`);
    emit({ type: "closed", why });
  };

  const end = (status: TurnEnding["status"], resetsAt?: number): void => {
    const outcome = `turn-${ledger.turns.size}`;
    ledger.turns.set(outcome, status);
    ledger.restsAfter.set(agent, outcome);
    if (turn?.hung) ledger.silentAt.set(agent, world.now());
    world.note(agent, `ends ${outcome} as ${status}`);
    if (status === "interrupted" || status === "usage-limit") settleInbox("dropped");
    turn = undefined;
    limited = status === "usage-limit";
    emit({
      type: "turn_ended",
      ending: status === "usage-limit" ? { status, outcome, resetsAt } : { status, outcome },
    });
    if (input === "objective") close("the command exited");
    else if (inbox.size > 0) later(dice.between(1, 500), begin);
  };

  const hang = (): void => {
    if (turn) Object.assign(turn, { hung: true, deaf: !role.recover || dice.chance(0.5) });
    world.note(agent, "hangs");
    ledger.silentAt.set(agent, Number.POSITIVE_INFINITY);
    machine.onCrash(() => closed || ledger.silentAt.set(agent, world.now()));
    const run = [...ledger.stored("runs").keys()].find((id) => reading.has(id));
    if (run)
      ledger.deaths.set(run, { how: "its engine hung", needsRunner: true, boundMs: policy.longQuietMs, watchedMs: 0 });
  };

  /** A message mostly gets it out. */
  const loop = (): void => {
    if (inbox.size > 0 && dice.chance(0.6)) {
      step();
      return;
    }
    settleInbox("consumed");
    ledger.loopedAt.set(agent, world.now());
    emit({ type: "activity", fingerprint: "the same" });
    later(10 * second, loop);
  };

  const reading = new Set<string>();
  const goOn = (): void => later(dice.between(200, 8 * second), step);

  const step = (): void => {
    if (!turn) return;
    if (turn.stepsLeft-- === 0) {
      const limit = input === "turns" && !limited && world.mishap(0.12);
      if (!limit) end(dice.chance(0.9) ? "completed" : "failed");
      else end("usage-limit", dice.chance(0.6) ? world.now() + dice.between(5, 60) * second : undefined);
      return;
    }
    settleInbox("consumed");
    emit({ type: "activity", fingerprint: dice.hex(2) });
    add(ledger.tokens, agent, 10);
    emit({ type: "usage", tokens: 10 });
    if (input !== "terminal" && world.mishap(role.recover ? 0.03 : 0.015)) hang();
    else if (role.recover && world.mishap(0.02)) loop();
    else if (world.mishap(0.015)) close("the engine crashed");
    else if (input !== "objective" && world.mishap(0.08)) {
      turn.question = `q-${dice.hex(4)}`;
      emit({ type: "question", id: turn.question, text: "May I?" });
    } else if (agent === "lead" && world.mishap(0.2)) {
      const asked = delegate(stage, { kind: "agent", name: agent }, dice.pick(["coder", "script"]), dice.chance(0.8));
      let waiting = true;
      const wait = (): void => {
        emit({ type: "activity" });
        later(2 * second, waiting ? wait : step);
      };
      stage.act(
        Effect.ensuring(
          asked,
          Effect.sync(() => {
            waiting = false;
          }),
        ),
      );
      wait();
    } else if (dice.chance(0.15)) {
      const operation = { id: dice.hex(2), name: "test" };
      emit({ type: "operation_started", ...operation });
      later(dice.between(1, 25) * second, () => {
        emit({ type: "operation_ended", ...operation });
        step();
      });
    } else goOn();
  };

  const begin = (): void => {
    turn = { stepsLeft: dice.between(1, 4) };
    ledger.restsAfter.delete(agent);
    reading.clear();
    for (const id of inbox.keys()) reading.add(id);
    emit(input === "terminal" ? { type: "turn_started", prompt: "a prompt" } : { type: "turn_started" });
    settleInbox("consumed");
    goOn();
  };

  return {
    close,
    closed: () => closed || !machine.alive(),
    working: () => turn !== undefined,
    take: (id, confirms) => {
      if (inbox.has(id) && !ledger.stored("messages").get(id)?.round) {
        world.violate("nothing is consumed twice", `${agent} was given ${id} while it still held it.`);
      }
      inbox.set(id, confirms);
      if (!turn) begin();
    },
    prompt: () => {
      if (!turn && !closed) begin();
    },
    interrupt: () => {
      if (turn && !turn.deaf) later(dice.between(1, 2 * second), () => end("interrupted"));
    },
    answer: (question, decision) => {
      if (turn?.question !== question) return false;
      world.note(agent, `is answered ${decision} to ${question}`);
      answersTo(ledger, question).taken = decision;
      turn.question = undefined;
      goOn();
      return true;
    },
  };
};
