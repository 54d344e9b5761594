/** One transport and its recipient, as the clauses of the Transport contract use them. */
import type { EngineEvent, SendResult, Transport } from "@runwarden/runner-core";
import * as Effect from "effect/Effect";
import * as Schedule from "effect/Schedule";

/** A host's transport, connected to a recipient that the contract can look into. */
export interface TransportRig {
  readonly transport: Transport;
  /** Each text that the recipient has really taken, oldest first. */
  readonly received: () => ReadonlyArray<string> | Promise<ReadonlyArray<string>>;
  /** Ends the recipient, and resolves once it is gone. It is also the clean-up, so it may be called twice. */
  readonly close: () => unknown;
}

export interface TransportHost<Rig extends TransportRig = TransportRig> {
  /** A new transport and recipient for each check. Receipts go to `emit`; other events are ignored. */
  readonly open: (emit: (event: EngineEvent) => void) => Rig | Promise<Rig>;
  /** From now on the recipient takes messages, and its acknowledgements are lost. Giving it adds a check. */
  readonly loseAcknowledgements?: (rig: Rig) => unknown;
  /** From now on the recipient is there, and takes nothing. Giving it adds a check. */
  readonly stopReading?: (rig: Rig) => unknown;
  /** How long whatever must happen may take. 30 s by default, which is what a runner gives a send. */
  readonly patienceMs?: number;
  /** How long to watch for what must not happen. 300 ms by default. */
  readonly quietMs?: number;
}

type Result = SendResult["result"];

export interface Trial {
  readonly confirms: () => boolean;
  /** A rejection, or no answer in time, is `unknown`, as it is to a runner. */
  readonly send: (id: string, text: string) => Promise<Result>;
  /** Sends again while the message is held. */
  readonly deliver: (id: string, text: string) => Promise<Result>;
  /** The results and receipts of one message. */
  readonly statesOf: (id: string) => ReadonlyArray<string>;
  readonly received: () => Promise<ReadonlyArray<string>>;
  readonly copies: (text: string) => Promise<number>;
  readonly eventually: (complaint: string, holds: () => boolean | Promise<boolean>) => Promise<void>;
  readonly quiet: () => Promise<void>;
  readonly close: () => Promise<unknown>;
}

export const startTrial = async <Rig extends TransportRig>(
  host: TransportHost<Rig>,
): Promise<{ readonly rig: Rig; readonly trial: Trial }> => {
  const { patienceMs = 30_000, quietMs = 300 } = host;
  const states: Array<readonly [id: string, state: string]> = [];
  const rig = await host.open((event) => {
    if (event.type === "receipt") states.push([event.message, event.state]);
  });

  const send: Trial["send"] = async (id, text) => {
    const result = await Effect.tryPromise(async () => (await rig.transport.send({ id, text })).result).pipe(
      Effect.timeout(patienceMs),
      Effect.orElseSucceed((): Result => "unknown"),
      Effect.runPromise,
    );
    states.push([id, result]);
    return result;
  };

  const eventually: Trial["eventually"] = async (complaint, holds) => {
    const schedule = Schedule.upTo(Schedule.spaced(20), { duration: patienceMs });
    let held = false;
    const look = Effect.promise(async () => {
      held = await holds();
    });
    await Effect.runPromise(Effect.repeat(look, { schedule, until: () => held }));
    if (!held) throw new Error(`${complaint} within ${patienceMs} ms`);
  };

  const trial: Trial = {
    send,
    eventually,
    confirms: () => rig.transport.confirms(),
    deliver: async (id, text) => {
      let result: Result = "held";
      await eventually(`Message ${id} was held, and not written`, async () => {
        result = await send(id, text);
        return result !== "held";
      });
      return result;
    },
    statesOf: (id) => states.flatMap(([about, state]) => (about === id ? [state] : [])),
    received: async () => rig.received(),
    copies: async (text) => (await rig.received()).join("\n").split(text).length - 1,
    quiet: () => Effect.runPromise(Effect.sleep(quietMs)),
    close: async () => rig.close(),
  };
  return { rig, trial };
};
