/** An Engine around a scripted model, whose tiers refuse, hold, time out after a write and fail before one. */
import { isOpen } from "@runwarden/run-health/plain";
import type { Check, Engine, Leftover, SendResult, Session, Transport } from "@runwarden/runner-core";
import { type Role, second } from "./cast.ts";
import { outagesOf } from "./ledger.ts";
import type { Machine } from "./machine.ts";
import { checkWrittenStep } from "./recovery-checks.ts";
import type { Host } from "./runners.ts";
import { type Model, scriptedModel } from "./scripted-model.ts";
import type { Stage } from "./stage.ts";

/** What an agent has on one computer, across its runner's restarts. */
interface Desk {
  model?: Model;
  /** A crashed runner's process lives on until then. */
  leftoverUntil: number;
  /** The place, in the store's order, of the newest message written here. */
  newest: number;
}

export const scriptedEngines = (stage: Stage): ((role: Role, machine: Machine, host: Host) => Engine) => {
  const { world, ledger } = stage;
  const { dice } = world;
  const desks = new Map<string, Desk>();

  const checkOrder = (desk: Desk, id: string): void => {
    const messages = ledger.stored("messages");
    const first = !ledger.written.has(id) && messages.get(id)?.round === 0;
    ledger.written.add(id);
    if (!first) return;
    const ids = [...messages.keys()];
    if (ids.indexOf(id) < desk.newest) {
      world.violate("messages are first written in order", `${id} was written after ${ids[desk.newest]}.`);
    }
    desk.newest = ids.indexOf(id);
  };

  /** A runner that was replaced may not know it yet, so this is asked only of one that was not. */
  const checkWanted = (id: string): void => {
    const { state, dropped, closedInDoubt, to = "" } = ledger.stored("messages").get(id) ?? {};
    // The removal of its recipient cannot call back a write that is under way, and the hub says so.
    if (closedInDoubt && ledger.removed.has(to)) return;
    const { status, inferred } = ledger.stored("runs").get(id)?.facts ?? {};
    if (((state === "expired" || state === "failed") && !dropped) || (status && !isOpen(status) && !inferred)) {
      world.violate("endings and receipts are true", `${id} was written after it was called ${state ?? status}.`);
    }
  };

  return (role, machine, host) => {
    const { agent, input } = role;
    const desk = desks.get(`${host.name} ${agent}`) ?? { leftoverUntil: 0, newest: -1 };
    desks.set(`${host.name} ${agent}`, desk);
    const pause = (mostMs: number): Promise<void> =>
      new Promise((resolve) => machine.after(dice.between(1, mostMs), resolve));

    const transport = (model: Model, tier: string, confirms: boolean): Transport => ({
      tier,
      confirms: () => confirms,
      send: async ({ id }): Promise<SendResult> => {
        await pause(20);
        if (model.closed() || world.mishap(0.08)) return { result: "refused", why: "nothing listens" };
        if (world.mishap(0.05)) return { result: "held", why: "a dialog is open" };
        if (world.mishap(0.015)) {
          // The runner must assume a turn that never comes.
          ledger.silentAt.set(agent, Math.max(world.now(), ledger.silentAt.get(agent) ?? 0));
          throw new Error("the pipe broke");
        }
        world.note(agent, `is written ${id} over ${tier}`);
        checkWrittenStep(world, ledger, id);
        checkOrder(desk, id);
        if (!outagesOf(ledger, role.runner).some(({ takeover }) => takeover)) checkWanted(id);
        model.take(id, confirms);
        world.reach("write");
        await pause(20);
        if (world.mishap(0.03)) return new Promise(() => {});
        if (input === "objective") return { result: "consumed" };
        return { result: confirms ? dice.pick(["accepted", "sent"]) : "sent" };
      },
    });

    const sessionOf = (model: Model): Session => ({
      transports: () =>
        input === "objective"
          ? [transport(model, "stdin", true)]
          : [transport(model, input === "turns" ? "app-server" : "supervisor", true), transport(model, "tmux", false)],
      look: async () => {
        if (model.closed()) return "absent";
        return model.working() ? "working" : "idle";
      },
      interrupt: async () => model.interrupt(),
      answer: async (question, decision) => model.answer(question, decision),
      close: async () => {
        await pause(300);
        model.close("it was asked to");
      },
    });

    const leftover: Leftover = {
      why: "an earlier runner's process is still working",
      stop: async () => {
        await pause(300);
        desk.leftoverUntil = 0;
      },
    };

    const check: Check = {
      command: "test",
      tries: 1,
      budgetMs: 10 * second,
      run: async () => {
        const turn = ledger.restsAfter.get(agent);
        await pause(world.mishap(0.05) ? 15 * second : second);
        if (world.mishap(0.2)) return { ended: "failed", output: "" };
        if (turn !== undefined && turn === ledger.restsAfter.get(agent)) ledger.checked.add(turn);
        return { ended: "passed", output: "" };
      },
    };

    const gather: Engine["gather"] = async () => {
      await pause(50);
      return { finish: () => pause(50).then(() => ({ folderRead: true })) };
    };

    machine.onCrash(() => {
      if (input === "turns" && desk.model?.working() && dice.chance(0.4)) {
        desk.leftoverUntil = world.now() + dice.between(5, 60) * second;
      }
    });

    return {
      name: "scripted",
      input,
      streams: input !== "objective",
      ...(role.recover && { check }),
      ...(role.runner === "south" && { gather }),
      leftover: async () => (world.now() < desk.leftoverUntil ? leftover : undefined),
      open: async ({ emit }) => {
        if (desk.model?.closed() === false || world.now() < desk.leftoverUntil) {
          world.violate("one claim per agent", `${host.name} started a second process for ${agent}.`);
        }
        await pause(world.mishap(0.1) ? 25 * second : second);
        if (world.mishap(0.03)) throw new Error("it would not start");
        const model = scriptedModel(stage, role, machine, emit);
        desk.model = model;
        if (input === "turns") emit({ type: "resumable", token: agent });
        const type = (): void => {
          if (world.stormy()) model.prompt();
          if (world.stormy() && !model.closed()) machine.after(dice.between(10, 120) * second, type);
        };
        if (input === "terminal") machine.after(dice.between(10, 120) * second, type);
        return sessionOf(model);
      },
    };
  };
};
