/**
 * Turns ACP lines, in both directions, into engine events. ACP has neither receipts nor turn events: a turn lasts
 * while a prompt is unanswered, and receipts are inferred from what the agent then does.
 */

import { type Events, receipt, turnEnded } from "../stream/events.ts";
import { amount, type Fields, fields, list, rpcId, text } from "../stream/json.ts";
import { makeOperations } from "../stream/operations.ts";
import { approvalText } from "./approval.ts";
import { endingOf, limitWords } from "./endings.ts";
import { denialOf, makeUpdates, type Updates } from "./updates.ts";

interface AcpTranslator {
  /** `message` is the id of the message that a prompt carries. */
  readonly sent: (line: Fields, message?: string) => Events;
  readonly received: (line: Fields) => Events;
  /** Reads a session's entry in opencode's `/session/status`. */
  readonly status: (status: Fields) => Events;
  /** opencode stores each prompt in the conversation at once, and lets one join a running turn. ACP promises neither. */
  readonly isOpencode: () => boolean;
  /** Whether a prompt can join the running turn. */
  readonly takesMore: () => boolean;
  readonly busy: () => boolean;
}

interface Turn {
  readonly sessionId: string;
  readonly firstPrompt: string;
  readonly updates: Updates;
  /** The message of each unanswered prompt, by request id. */
  readonly prompts: Map<string, string>;
  readonly denied: Array<string>;
  /** The message that began the turn, until there is a sign that the model has it. */
  unconfirmed: string | undefined;
  produced?: true;
  cancelled?: true;
  retryAt?: number | undefined;
}

/** The request was never acted on. */
const rejections: ReadonlyArray<unknown> = [-32600, -32601, -32602];

/** ACP reports a session's cost from its very start, so a token also holds how much of that was already counted. */
const resumeToken = (sessionId: string, cost: number): string => `${cost} ${sessionId}`;

/** The two parts of a `resumable` event's token. */
export const readResumeToken = (token: string): { readonly sessionId: string; readonly cost: number } => {
  const space = token.indexOf(" ");
  return { sessionId: token.slice(space + 1), cost: Number(token.slice(0, space)) || 0 };
};

/** `countedCost` is what earlier processes of this session have reported. */
export const makeAcpTranslator = (countedCost = 0): AcpTranslator => {
  const questions = new Map<string, { readonly call: Fields; readonly options: unknown }>();
  const operations = makeOperations();
  let cost = countedCost;
  let opencode = false;
  let turn: Turn | undefined;

  const settle = (id: string | undefined): Events =>
    id !== undefined && questions.delete(id) ? [{ type: "question_settled", id }] : [];

  const confirm = (open: Turn): Events => {
    const message = open.unconfirmed;
    open.unconfirmed = undefined;
    if (message === undefined) return [];
    return [receipt(message, "consumed"), { type: "resumable", token: resumeToken(open.sessionId, cost) }];
  };

  const prompted = (id: string, params: Fields, message: string): Events => {
    const begins = turn === undefined;
    const sessionId = text(params.sessionId) ?? "";
    turn ??= {
      sessionId,
      firstPrompt: id,
      updates: makeUpdates(operations),
      prompts: new Map(),
      denied: [],
      unconfirmed: message,
    };
    turn.prompts.set(id, message);
    if (!begins) turn.updates.prompted();
    if (!begins) return [];
    return [{ type: "turn_started" }, ...(sessionId === "" ? [] : [{ type: "session", id: sessionId } as const])];
  };

  const spent = (sessionId: string, update: Fields): Events => {
    const total = fields(update.cost).currency === "USD" ? amount(fields(update.cost).amount) : undefined;
    if (total === undefined || total === cost) return [];
    // A total that fell belongs to an agent that counts from zero in each process.
    const more = total > cost ? total - cost : total;
    cost = total;
    return [
      { type: "usage", tokens: 0, cost: more },
      { type: "resumable", token: resumeToken(sessionId, cost) },
    ];
  };

  /** Updates outside a turn are history, which `session/load` replays. */
  const updated = (params: Fields): Events => {
    const update = fields(params.update);
    if (turn === undefined || params.sessionId !== turn.sessionId) return [];
    if (update.sessionUpdate === "usage_update") return spent(turn.sessionId, update);
    const events = turn.updates.read(update);
    if (events.length === 0) return [];
    turn.produced = true;
    return [...confirm(turn), ...events];
  };

  const asked = (id: string, { toolCall, options }: Fields): Events => {
    if (questions.has(id)) return [];
    const call = turn?.updates.described(fields(toolCall)) ?? fields(toolCall);
    questions.set(id, { call, options });
    return [...(turn ? confirm(turn) : []), { type: "question", id, text: approvalText(call) }];
  };

  const receiptFor = (open: Turn, message: string, reply: Fields, first: boolean): Events => {
    if (first && open.unconfirmed === undefined) return [];
    if (rejections.includes(fields(reply.error).code)) return [receipt(message, "dropped")];
    const answered = !reply.error && !open.cancelled && fields(reply.result).stopReason !== "cancelled";
    if (!answered && !opencode) return [];
    return first ? confirm(open) : [receipt(message, "consumed")];
  };

  const replied = (id: string, reply: Fields): Events => {
    opencode ||= fields(fields(reply.result).agentInfo).name === "OpenCode";
    const open = turn;
    const message = open?.prompts.get(id);
    if (open === undefined || message === undefined) return [];
    open.prompts.delete(id);
    const events = [...receiptFor(open, message, reply, id === open.firstPrompt)];
    if (open.prompts.size > 0) return events;

    turn = undefined;
    events.push(...[...questions.keys()].flatMap(settle), ...open.updates.finish());
    // Prompts that shared a turn each report all of its use, and one that produced nothing repeats the last turn's.
    const tokens = amount(fields(fields(reply.result).usage).totalTokens);
    if (tokens && open.produced) events.push({ type: "usage", tokens });
    // opencode answers a cancel with `end_turn` when it was waiting out a limit.
    const told = open.cancelled ? { result: { stopReason: "cancelled" } } : reply;
    const ending = endingOf(told, open.updates.answer(), open.updates.worked());
    return [...events, turnEnded(ending, open.denied, [])];
  };

  const answered = (id: string, line: Fields): Events => {
    const question = questions.get(id);
    const { optionId } = fields(fields(line.result).outcome);
    const allowed = optionId !== undefined && optionId === optionFor(question?.options, "allow");
    if (question === undefined || allowed || turn === undefined || turn.cancelled) return settle(id);
    turn.denied.push(denialOf(question.call));
    return [...settle(id), ...turn.updates.denied(question.call)];
  };

  return {
    sent: (line, message) => {
      const id = rpcId(line.id);
      if (line.method === "session/cancel" && turn) turn.cancelled = true;
      if (id === undefined) return [];
      if (line.method === undefined) return answered(id, line);
      return line.method === "session/prompt" ? prompted(id, fields(line.params), message ?? id) : [];
    },
    received: (line) => {
      const [id, params] = [rpcId(line.id), fields(line.params)];
      if (line.method === "session/update") return updated(params);
      if (line.method === "$/cancel_request") return settle(rpcId(params.requestId));
      if (id === undefined) return [];
      if (line.method === "session/request_permission") return asked(id, params);
      return line.method === undefined ? replied(id, line) : [];
    },
    status: ({ type, message, next }) => {
      const resetsAt = amount(next);
      if (!turn || type !== "retry" || !limitWords.test(text(message) ?? "") || resetsAt === turn.retryAt) return [];
      turn.retryAt = resetsAt;
      return [...confirm(turn), { type: "limit_wait", ...(resetsAt !== undefined && { resetsAt }) }];
    },
    isOpencode: () => opencode,
    takesMore: () => opencode && !turn?.cancelled,
    busy: () => turn !== undefined,
  };
};

/** Only the options that hold once: an answer never changes the agent's standing rules. */
export const optionFor = (options: unknown, decision: "allow" | "deny"): string | undefined => {
  const kind = decision === "allow" ? "allow_once" : "reject_once";
  return text(fields(list(options).find((option) => fields(option).kind === kind)).optionId);
};
