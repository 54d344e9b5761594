/** A sound transport, and broken ones with the complaint that each must draw. */

/** A recipient in memory. `write` resolves to whether it acknowledged, or to undefined if it is gone. */
export const hostOf = (send, confirms = true) => ({
  open: (emit) => {
    const recipient = { texts: [], gone: false, acknowledges: true, reads: true };
    const write = async (text) => {
      if (recipient.gone) return undefined;
      if (recipient.reads) recipient.texts.push(text);
      return recipient.reads && recipient.acknowledges;
    };
    return {
      recipient,
      transport: { tier: "memory", confirms: () => confirms, send: (message) => send(message, write, emit) },
      received: () => recipient.texts,
      close: () => Object.assign(recipient, { gone: true }),
    };
  },
  loseAcknowledgements: ({ recipient }) => Object.assign(recipient, { acknowledges: false }),
  stopReading: ({ recipient }) => Object.assign(recipient, { reads: false }),
  patienceMs: 200,
  quietMs: 1,
});

export const sound = async ({ text }, write) => {
  const acknowledged = await write(text);
  if (acknowledged === undefined) return { result: "refused" };
  return { result: acknowledged ? "consumed" : "unknown" };
};

export const brokenTransports = {
  "acknowledges before it writes": [
    /called consumed before its recipient had read it/,
    async ({ text }, write) => {
      void write(text);
      return { result: "consumed" };
    },
  ],
  "falls through on a timeout": [
    /written and called refused/,
    async ({ text }, write) => ({ result: (await write(text)) ? "consumed" : "refused" }),
  ],
  "writes again on a timeout": [
    /written again/,
    async (message, write) => ((await write(message.text)) ? { result: "consumed" } : sound(message, write)),
  ],
  "writes what it refuses": [
    /was refused, and arrived/,
    async (message, write) => ({ ...(await sound(message, write)), ...(message.id !== "m1" && { result: "refused" }) }),
  ],
  "promises receipts and gives none": [
    /no consumed receipt came/,
    async ({ text }, write) => ({ result: (await write(text)) === undefined ? "refused" : "sent" }),
  ],
  "calls a message dropped that arrived": [
    /called dropped/,
    async (message, write, emit) => {
      emit({ type: "receipt", message: message.id, state: "dropped" });
      return sound(message, write);
    },
  ],
  "lets a shell read the text": [
    /the recipient got/,
    ({ text }, write) => sound({ text: text.replace("$HOME", "/home/ada") }, write),
  ],
  "submits each line alone": [
    /the recipient got/,
    async ({ text }, write) => (await Promise.all(text.split("\n").map((text) => sound({ text }, write))))[0],
  ],
};
