/** The keys under which an agent's messages, orders and questions are stored. */
import { type Message, type Order, openerOf, type Run } from "@runwarden/agent-work";
import type { Hub } from "../kernel/hub.ts";

export const inboxLane = (agent: string): string => `inbox:${agent}`;

export const messageRow = ({ to, id }: Pick<Message, "to" | "id">): string => `${inboxLane(to)}/${id}`;

/**
 * Each kind of order has a lane of its own, so a start that is held cannot hold up its cancel. `which` is an answer's
 * question, or the lead that gave a cancel.
 */
export const orderRow = (run: string, type: Order["type"], which = ""): string => `${type}:${run}/${which}`;

/** The row that will start a run which has the claim: its order, or the message that opens it. */
export const startRow = (run: Run): string => {
  const opener = openerOf(run);
  return opener === undefined ? orderRow(run.id, "start") : messageRow({ to: run.agent ?? "", id: opener });
};

export const questionKey = (run: string, question: string): string => `${run}/${question}`;

/** A run has one reported ending, so a restored hub that hears it again makes the message that its runner knows. */
export const outcomeMessageId = ({ secrets }: Hub, { id, facts, logged }: Run): string =>
  `m-${secrets.sha256(`outcome/${id}/${facts.inferred ? logged : "reported"}`).slice(0, 16)}`;
