/**
 * Whose run is this message? The hub answers that once, with a `Destination`. A runner only checks that the answer
 * still holds, since its run may have ended while the message was on its way.
 */
import type { Offer } from "@runwarden/protocol/internal";
import type { Claim, Draft } from "./decision.ts";
import { record } from "./events.ts";
import type { Exchange, Message } from "./message.ts";
import { type Capacity, followAgent, logQueued, takeClaim } from "./queue.ts";
import { newRun, openerOf, type Run } from "./run.ts";

/** With no `run`, the message is typed into a terminal, whose prompt opens one. */
export interface Destination {
  readonly run?: string;
  /** The message opens the run, or wakes it, after this many instructions. Without it, it joins an open turn. */
  readonly opensAfter?: number;
}

export type Route = { readonly wait: string } | { readonly runner: string; readonly destination: Destination };

interface Routing {
  readonly message: Message;
  readonly capacity: Capacity;
  /** How the agent's engine takes text, if a live runner offers it. */
  readonly input: Offer["input"] | undefined;
  /** For a run that the message may open. */
  readonly newRunId: string;
}

const openRunFor = (draft: Draft, { message, newRunId }: Routing, runner: string): Destination => {
  const words = typeof message.text === "string" ? message.text : message.text.title;
  const title = message.outcomeOf ? `The outcome of run ${message.outcomeOf}` : words;
  const about = {
    agent: message.to,
    agentSerial: message.agentSerial,
    kind: "message",
    title,
    parent: message.outcomeOf ?? message.fromRun,
  };
  takeClaim(
    draft,
    logQueued(draft, { ...newRun(newRunId, draft.now, about), message: message.id }),
    runner,
    message.id,
  );
  return { run: newRunId, opensAfter: 0 };
};

/** Returns where the message goes, or why it waits. */
const toDriver = (driver: Run, { message, input }: Routing): Destination | string => {
  const { id, facts, place } = driver;
  if (facts.cancelRequestedAt) return `Run ${id} is stopping.`;
  if (place.type === "waiting" && place.resuming) return `Run ${id} is about to be resumed.`;
  if (place.type === "waiting" || openerOf(driver) === message.id)
    return { run: id, opensAfter: facts.instruction ?? 0 };
  if (place.type === "starting") return `Run ${id} is starting.`;
  if (input === "objective") return `Run ${id} takes no messages, and must end first.`;
  return input === "terminal" ? {} : { run: id };
};

const toFreeAgent = (draft: Draft, command: Routing, runner: string): Destination | string => {
  const { admission } = command.capacity;
  if (command.input === "terminal") return {};
  return admission.action === "start" ? openRunFor(draft, command, runner) : admission.reason;
};

/** For a message that has certainly not been written. */
export const route = (draft: Draft, command: Routing): Route => {
  const { message, capacity } = command;
  const opened = draft.driver && openerOf(draft.driver) === message.id;
  const driver = draft.driver && opened ? followAgent(draft, draft.driver, capacity) : draft.driver;
  const runner = driver?.runner ?? capacity.runner;
  if (runner === undefined) return { wait: capacity.why };
  const found = driver ? toDriver(driver, command) : toFreeAgent(draft, command, runner);
  if (typeof found === "string") return { wait: found };
  // A message that is no part of an exchange, such as a person's, ends the one that there was.
  if (message.exchange || draft.claim.exchange) draft.saveClaim({ exchange: message.exchange });
  return { runner, destination: found };
};

/** The exchange that a message from this agent to another goes on. Only a message of its own begins a round. */
export const exchangeFrom = (claim: Claim, to: string, own: boolean, now: number): Exchange | undefined => {
  const earlier = claim.exchange?.with === to ? claim.exchange : undefined;
  if (!earlier && !own) return undefined;
  return { with: claim.agent, rounds: (earlier?.rounds ?? 0) + Number(own), since: earlier?.since ?? now };
};

/** Only a message into an open turn leaves the agent's work as it was, so that the next can take the same route. */
export const joinsOpenTurn = ({ run, opensAfter }: Destination): boolean =>
  run !== undefined && opensAfter === undefined;

/** An agent as its runner has it. */
export interface RunnerView {
  readonly agent: string;
  readonly input: Offer["input"];
  readonly openRun: string | undefined;
  /** How the destination's run ended here, if it may never start again. */
  readonly endedAs: string | undefined;
}

/** Why a runner cannot write to this destination now. The hub then routes the message anew. */
export const objectionTo = ({ run, opensAfter }: Destination, here: RunnerView): string | undefined => {
  const { agent, input, openRun, endedAs } = here;
  if (run === undefined) return input === "terminal" ? undefined : `a message to ${agent} needs a run`;
  if (run === openRun) return input === "objective" ? `${agent} takes one text a run` : undefined;
  if (endedAs !== undefined) return `the run has already ended as ${endedAs}`;
  if (opensAfter === undefined) return "the run is not open on this runner";
  return openRun === undefined ? undefined : `${agent} is still busy with run ${openRun}`;
};

interface LostMessage {
  readonly message: string;
  readonly why: string;
  readonly inDoubt: boolean;
}

/**
 * The run that a message opened has no reason to hold the claim once the message is not coming. If it may have been
 * written after all, the ending is inferred, so that the runner's word corrects it.
 */
export const openerLost = (draft: Draft, { message, why, inDoubt }: LostMessage): void => {
  const { holder, now } = draft;
  if (!holder || openerOf(holder) !== message) return;
  record(draft, holder, { type: "ended", at: now, status: "failed", outcome: why, ...(inDoubt && { inferred: true }) });
};

export const objectiveRead = (draft: Draft, { run }: { readonly run: string }): void => {
  if (draft.holder?.id === run) record(draft, draft.holder, { type: "instruction", at: draft.now, n: 1 });
};
