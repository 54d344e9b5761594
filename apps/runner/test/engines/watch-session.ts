import { EventEmitter, once } from "node:events";
import { onTestFailed, onTestFinished } from "vitest";

/** Opens a session that is closed when the test ends, and records its events. */
export const watchSession = async (engine, options = {}) => {
  const events = [];
  const taken = new Set();
  const arrivals = new EventEmitter();
  const session = await engine.open({
    ...options,
    emit: (event) => {
      events.push(event);
      arrivals.emit("event");
    },
  });
  onTestFinished(() => session.close(0));
  onTestFailed(() => console.error(events.map((event) => JSON.stringify(event)).join("\n")));

  /** The first event of a type that no earlier call returned, once it has arrived. */
  const next = async (type, matches = (_event) => true) => {
    for (;;) {
      const event = events.find((event) => event.type === type && !taken.has(event) && matches(event));
      if (event) return taken.add(event) && event;
      if (events.at(-1)?.type === "closed") throw new Error(`No ${type} came: ${events.at(-1).why}`);
      await once(arrivals, "event");
    }
  };
  const send = (id, text) => session.transports()[0].send({ id, text });
  const all = (type) => events.filter((event) => event.type === type);
  return {
    ...session,
    events,
    all,
    next,
    send,
    receipts: (id) => all("receipt").flatMap(({ message, state }) => (message === id ? [state] : [])),
    /** Sends a text, as its own id, and awaits the end of the turn. */
    turn: async (text) => {
      await send(text, text);
      return next("turn_ended");
    },
  };
};
