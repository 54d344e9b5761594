import type { Engine } from "runwarden";

/** An engine whose model takes each message at once, in a turn that never ends. */
export const listener: Engine = {
  name: "listener",
  input: "turns",
  streams: false,
  open: async ({ emit }) => {
    let inTurn = false;
    const send = async (): Promise<{ result: "consumed" }> => {
      if (!inTurn) emit({ type: "turn_started" });
      inTurn = true;
      return { result: "consumed" };
    };
    return {
      transports: () => [{ tier: "in-process", confirms: () => true, send }],
      look: async () => "working",
      interrupt: async () => emit({ type: "turn_ended", ending: { status: "interrupted", outcome: "" } }),
      close: async () => emit({ type: "closed", why: "closed" }),
    };
  },
};
