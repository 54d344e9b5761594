/**
 * A message's moves from state to state. They are decided on the message alone, so that a receipt never contends with
 * the events of its run; what a move means for a run is among its effects.
 */
import { type MessageEvent, messageVerdict, nextMessageState } from "@runwarden/delivery-resilience/plain";
import type { CommandResult } from "@runwarden/protocol/internal";
import { type Consequence, type Decision, Refusal } from "./decision.ts";
import type { Message } from "./message.ts";
import { objectiveMessageId } from "./run.ts";

/** `dropped` is proof that the model never had the message. `doubted` means that no receipt can come any more. */
export type Receipt = "sent" | "accepted" | "consumed" | "dropped" | "doubted";

/** `attempted`: an attempt to write the message is on record, and its result is not. */
export type MessageCommand =
  | { readonly type: "receipt"; readonly receipt: Receipt }
  /** A runner's answer to the command that carried the message, or asked about it. Undefined if none came. */
  | { readonly type: "result"; readonly result: CommandResult | undefined }
  | { readonly type: "fail" | "give-up"; readonly why: string; readonly attempted: boolean }
  /** A hook kept it from the model. */
  | { readonly type: "blocked"; readonly why: string }
  /** Its expiry has come. */
  | { readonly type: "expire"; readonly why: string; readonly attempted: boolean }
  /** Nobody can say any more whether it was written. */
  | { readonly type: "lose-track"; readonly why: string }
  /** A person's order, so it is carried out even when the first copy may have arrived. */
  | { readonly type: "retry"; readonly expiresInMs: number; readonly beingWritten: boolean }
  | { readonly type: "gap"; readonly from: number; readonly at: number }
  /** It was waiting in a backup that has been restored. `runner` is the one that can be asked about it. */
  | { readonly type: "restore"; readonly runner: string | undefined };

interface Move {
  readonly message: Message;
  readonly effects: ReadonlyArray<Consequence>;
}

const attemptsKept = 20;
const sinceBackup = "The hub was restored from a backup, and it may have been delivered since.";
const lostItsPlace = "Its runner has since said that it was not written. Newer messages may have gone ahead of it.";

const stay = (message: Message): Move => ({ message, effects: [] });

const advance = (message: Message, event: MessageEvent, now: number): Message => {
  const state = nextMessageState(message.state, event);
  return state === message.state ? message : { ...message, state, stateAt: now };
};

const settlesWait = (message: Message, givenUp: boolean): Array<Consequence> =>
  message.outcomeOf === undefined && !message.answers ? [] : [{ type: "wait-settled", message, givenUp }];

const consume = (before: Message, now: number): Move => {
  const message = { ...advance(before, "consumed", now), why: undefined, doubted: undefined };
  const effects: Array<Consequence> = [{ type: "dequeue", message }, ...settlesWait(message, false)];
  if (message.run && message.id === objectiveMessageId(message.run)) effects.push({ type: "objective-read", message });
  return { message, effects };
};

const requeue = (before: Message, now: number): Move => {
  const message = { ...advance(before, "dropped", now), doubted: undefined, confirms: undefined };
  return { message, effects: message.state === "queued" ? [{ type: "enqueue", message }] : [] };
};

/** Receipts may come twice, late, or before the answer to the attempt that caused them. */
const receive = (message: Message, receipt: Receipt, now: number): Move => {
  if (message.state === "consumed") return stay(message);
  if (receipt === "consumed") return consume(message, now);
  if (receipt === "dropped") return requeue(message, now);
  if (receipt === "doubted") return stay({ ...advance(message, "sent", now), doubted: true });
  return stay(advance(message, receipt, now));
};

/** Whether its recipient may have it already. `attempted` is as in a command. */
export const mayHaveArrived = ({ state, restored, closedInDoubt }: Message, attempted: boolean): boolean =>
  attempted || ["sent", "accepted", "consumed"].includes(state) || restored === true || closedInDoubt === true;

const close = (before: Message, event: "failed" | "expired", why: string, attempted: boolean, now: number): Move => {
  const inDoubt = attempted || before.state !== "queued";
  const message = {
    ...advance(before, event, now),
    why,
    ...(mayHaveArrived(before, attempted) && { closedInDoubt: true }),
  };
  const lost: Consequence = { type: "message-lost", message, why: `Its message was not delivered. ${why}`, inDoubt };
  return { message, effects: [{ type: "dequeue", message }, lost] };
};

const loseTrack = (before: Message, why: string, now: number): Move => {
  const message = { ...receive(before, "doubted", now).message, why };
  const lost: Consequence = { type: "message-lost", message, why, inDoubt: true };
  return { message, effects: [{ type: "dequeue", message }, lost] };
};

/** When the runner itself does not know, only a receipt can tell, and the message stays `sent`. */
const takeResult = (before: Message, result: CommandResult | undefined, now: number): Move => {
  const tried = (result?.attempts ?? []).map((attempt) => ({ ...attempt, at: now }));
  const message = { ...before, attempts: [...before.attempts, ...tried].slice(-attemptsKept) };
  if (message.state === "consumed") return stay(message);
  if (result?.outcome === "refused") return close(message, "failed", result.why ?? "It was refused.", false, now);
  if (result?.outcome === "retry") {
    // A runner whose spool was restored too has forgotten what it wrote.
    if (message.restored) return loseTrack(message, sinceBackup, now);
    // A late answer. The message has left its lane and newer ones may have passed it, so a person decides.
    if (message.doubted) return stay({ ...message, why: lostItsPlace });
    return stay(advance(message, "dropped", now));
  }
  const written = { ...advance(message, "sent", now), confirms: result?.confirms, restored: undefined };
  const last = tried.at(-1)?.result;
  if (last === "accepted" || last === "consumed") return receive(written, last, now);
  return { message: written, effects: result?.confirms === false ? settlesWait(written, false) : [] };
};

/** The engine had it, but the model certainly did not. */
const block = (before: Message, why: string, now: number): Move => {
  const { message, effects } = close(before, "failed", why, false, now);
  return { message: { ...message, closedInDoubt: before.closedInDoubt }, effects };
};

const giveUp = (message: Message, why: string, attempted: boolean, now: number): Move => {
  const closed = close({ ...message, dropped: true }, "failed", why, attempted, now);
  return { ...closed, effects: [...closed.effects, ...settlesWait(message, true)] };
};

const retry = (before: Message, expiresInMs: number, now: number): Move => {
  const { why: _why, doubted: _doubted, confirms: _confirms, dropped: _dropped, restored: _restored, ...kept } = before;
  const message = {
    ...advance(kept, "retried", now),
    round: kept.round + 1,
    queuedAt: now,
    expiresAt: now + expiresInMs,
  };
  return { message, effects: [{ type: "enqueue", message }] };
};

/** Time in which no hub ran could deliver nothing, so it does not count. A gap that is told twice counts once. */
const excuse = (message: Message, from: number, at: number): Move => {
  const since = Math.max(from, message.queuedAt, message.excusedUntil ?? from);
  if (message.state !== "queued" || since >= at || messageVerdict(message, since).expire) return stay(message);
  return stay({ ...message, expiresAt: message.expiresAt + at - since, excusedUntil: at });
};

const moveFor = (message: Message, command: MessageCommand, now: number): Move => {
  switch (command.type) {
    case "receipt":
      return receive(message, command.receipt, now);
    case "result":
      return takeResult(message, command.result, now);
    case "fail":
      return close(message, "failed", command.why, command.attempted, now);
    case "blocked":
      return message.state === "consumed" ? stay(message) : block(message, command.why, now);
    case "expire":
      // One that may have been written may yet be consumed.
      return command.attempted ? receive(message, "sent", now) : close(message, "expired", command.why, false, now);
    case "give-up":
      return giveUp(message, command.why, command.attempted, now);
    case "lose-track":
      return loseTrack(message, command.why, now);
    case "retry":
      return retry(message, command.expiresInMs, now);
    case "gap":
      return excuse(message, command.from, command.at);
    case "restore":
      if (command.runner !== undefined) return stay({ ...message, restored: true, runner: command.runner });
      return stay({ ...receive(message, "doubted", now).message, why: sinceBackup });
  }
};

const objection = ({ id, state }: Message, command: MessageCommand): Refusal | undefined => {
  const byPerson = command.type === "retry" || command.type === "give-up";
  if (byPerson && state === "consumed") return new Refusal(`Message ${id} was already consumed.`);
  if (command.type !== "retry" || !command.beingWritten) return undefined;
  return new Refusal(`Message ${id} is being written right now. Look again in a moment.`);
};

/** What a command does to one message. The reply is the message as it then is. */
export const decideMessage = (before: Message, command: MessageCommand, now: number): Decision<Message> | Refusal => {
  const refusal = objection(before, command);
  if (refusal) return refusal;
  const { message, effects } = moveFor(before, command, now);
  const messages = message === before ? [] : [message];
  return { writes: { runs: [], claim: undefined, messages, log: [] }, effects, reply: message };
};
