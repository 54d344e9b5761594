/** Turns the lines of `codex app-server`, in both directions, into engine events. */

import { type Events, type TurnEnding, turnEnded, usageLimit } from "../stream/events.ts";
import { amount, epochSeconds, type Fields, fields, rpcId, stringify, text } from "../stream/json.ts";
import { makeOperations } from "../stream/operations.ts";
import { workIn } from "./items.ts";
import { makeReceipts } from "./receipts.ts";
import { type Question, questionIn } from "./requests.ts";

/** A request of Codex's that waits for a person. */
interface OpenQuestion extends Question {
  readonly request: Fields;
}

interface OpenItem {
  readonly subject: string;
  readonly isCommand: boolean;
  /** Whether it goes on when its turn ends. A command that waits for approval does not. */
  outlives: boolean;
}

interface CodexTranslator {
  readonly sent: (line: Fields) => Events;
  readonly received: (line: Fields) => Events;
  readonly lineLost: () => void;
  readonly question: (id: string) => OpenQuestion | undefined;
  readonly turn: () => string | undefined;
  readonly inTurn: () => boolean;
  /** In a turn, or about to start one. */
  readonly busy: () => boolean;
}

interface Turn {
  readonly id: string;
  readonly denied: Array<string>;
  lastWords: string;
  resetsAt?: number | undefined;
}

const streamed = /^(item\/.*(delta|progress|patchUpdated|summaryPartAdded)|turn\/(plan|diff)\/updated)$/i;

/** When the last of the exhausted windows resets. */
const resetIn = (rateLimits: Fields): number | undefined => {
  const resets = [fields(rateLimits.primary), fields(rateLimits.secondary)]
    .filter((window) => (amount(window.usedPercent) ?? 0) >= 100)
    .map((window) => epochSeconds(window.resetsAt) ?? 0);
  return Math.max(0, ...resets) || undefined;
};

const endingOf = (turn: Fields, lastWords: string, resetsAt: number | undefined): TurnEnding => {
  if (turn.status === "completed" || turn.status === "interrupted") return { status: turn.status, outcome: lastWords };
  const { message, codexErrorInfo: cause } = fields(turn.error);
  const outcome = text(message) ?? "Codex gave no reason for the failure.";
  const http = fields(Object.values(fields(cause))[0]).httpStatusCode;
  if (cause === "usageLimitExceeded" || cause === "rateLimitExceeded" || http === 429) {
    return usageLimit(outcome, resetsAt);
  }
  const signedOut = cause === "unauthorized" || http === 401 || outcome.startsWith("Missing environment variable");
  return { status: signedOut ? "signed-out" : "failed", outcome };
};

export const makeCodexTranslator = (): CodexTranslator => {
  const operations = makeOperations();
  const receipts = makeReceipts();
  const questions = new Map<string, OpenQuestion>();
  const items = new Map<string, OpenItem>();
  const tokenTotals = new Map<unknown, number>();
  let openingRequest: string | undefined;
  let thread: string | undefined;
  let turn: Turn | undefined;

  const settle = (id: string | undefined): Events =>
    id !== undefined && questions.delete(id) ? [{ type: "question_settled", id }] : [];

  const itemOf = (request: Fields): OpenItem | undefined => items.get(text(fields(request.params).itemId) ?? "");

  const asked = (id: string, request: Fields): Events => {
    const item = itemOf(request);
    const question = questionIn(request, item?.subject);
    if (question === undefined || questions.has(id)) return [];
    questions.set(id, { ...question, request });
    if (item && fields(request.params).kind !== "writeStdin") item.outlives = false;
    return [{ type: "question", id, text: question.text }];
  };

  const itemChanged = (params: Fields, done: boolean): Events => {
    const item = fields(params.item);
    const id = text(item.id);
    const ours = params.threadId === thread;
    if (id === undefined || item.type === "hookPrompt") return [];
    if (item.type === "userMessage") {
      if (!done || !ours || thread === undefined) return [];
      // Codex can resume a thread only once it holds a message.
      return [...receipts.consumed(text(item.clientId) ?? ""), { type: "resumable", token: thread }];
    }
    const work = workIn(item);
    if (work === undefined) {
      const words = done && ours && item.type === "agentMessage" ? text(item.text) : undefined;
      if (words === undefined || turn === undefined) return [{ type: "activity" }];
      turn.lastWords = words;
      return [{ type: "activity" }, { type: "said", text: words }];
    }
    const subject = work.subject ?? work.name;
    if (!done) {
      const isCommand = item.type === "commandExecution";
      items.set(id, { subject, isCommand, outlives: isCommand });
      return operations.start(id, work.name, { budgetMs: work.budgetMs });
    }
    items.delete(id);
    if (item.status === "declined") turn?.denied.push(subject);
    return operations.end(id, work.call);
  };

  const turnStarted = (params: Fields): Events => {
    const id = text(fields(params.turn).id);
    const owner = text(params.threadId);
    if (id === undefined || owner === undefined) return [];
    // A reader that never saw the thread opened takes the first turn for the agent's own.
    thread ??= owner;
    if (owner !== thread) {
      items.set(owner, { subject: "a sub-agent", isCommand: false, outlives: true });
      return operations.start(owner, "sub-agent");
    }
    const already = turn !== undefined;
    turn = { id, denied: [], lastWords: "" };
    return already ? [] : [{ type: "turn_started" }];
  };

  const turnCompleted = (params: Fields): Events => {
    const owner = text(params.threadId) ?? "";
    const unasked = (): Events =>
      [...questions].flatMap(([id, { request }]) => (fields(request.params).threadId === owner ? settle(id) : []));
    if (owner !== thread) {
      items.delete(owner);
      return [...unasked(), ...operations.end(owner)];
    }
    const reported = fields(params.turn);
    const id = text(reported.id);
    if (id === undefined || (turn !== undefined && turn.id !== id)) return [];
    const ending = endingOf(reported, turn?.lastWords ?? "", turn?.resetsAt);
    for (const [key, { outlives }] of items) if (!outlives) items.delete(key);
    const events: Events = [
      ...(turn === undefined ? [{ type: "turn_started" } as const] : []),
      ...unasked(),
      ...operations.endAll((key) => items.has(key)),
      ...receipts.turnEnded(id, ending.status !== "completed"),
      turnEnded(
        ending,
        turn?.denied ?? [],
        [...items.values()].map(({ subject }) => subject),
      ),
    ];
    turn = undefined;
    return events;
  };

  /** `total` is the thread's whole life, and is repeated on a resume and with a limit notice. */
  const tokensUsed = (params: Fields): Events => {
    const usage = fields(params.tokenUsage);
    const total = amount(fields(usage.total).totalTokens);
    if (total === undefined) return [];
    const ofThisTurn = params.threadId !== thread || params.turnId === turn?.id;
    const lastReply = ofThisTurn ? (amount(fields(usage.last).totalTokens) ?? 0) : 0;
    const before = tokenTotals.get(params.threadId) ?? total - lastReply;
    tokenTotals.set(params.threadId, total);
    return total > before ? [{ type: "usage", tokens: total - before }] : [];
  };

  const limitsChanged = (params: Fields): Events => {
    if (turn) turn.resetsAt = resetIn(fields(params.rateLimits)) ?? turn.resetsAt;
    return [];
  };

  const notifications = new Map<string, (params: Fields) => Events>([
    ["turn/started", turnStarted],
    ["turn/completed", turnCompleted],
    ["item/started", (params) => itemChanged(params, false)],
    ["item/completed", (params) => itemChanged(params, true)],
    ["serverRequest/resolved", (params) => settle(rpcId(params.requestId))],
    ["thread/tokenUsage/updated", tokensUsed],
    ["account/rateLimits/updated", limitsChanged],
  ]);

  const received: CodexTranslator["received"] = (line) => {
    const id = rpcId(line.id);
    const method = text(line.method);
    // Codex numbers its requests from 0 too, so only `method` tells them from its replies to ours.
    if (method === undefined) {
      if (id === undefined) return [];
      const result = fields(line.result);
      if (id === openingRequest) thread = text(fields(result.thread).id) ?? thread;
      return receipts.answered(id, text(fields(result.turn).id));
    }
    if (id !== undefined) return asked(id, line);
    const params = fields(line.params);
    if (!streamed.test(method)) return notifications.get(method)?.(params) ?? [];
    // The output of a server that an earlier turn left running must not hide a stall in this one.
    return turn && (params.threadId !== thread || params.turnId === turn.id) ? [{ type: "activity" }] : [];
  };

  const answered = (id: string, result: unknown): Events => {
    const question = questions.get(id);
    if (question === undefined) return [];
    const denied = stringify(result) === stringify(question.deny);
    const item = itemOf(question.request);
    if (item && !denied) item.outlives = item.isCommand;
    // Codex marks a denied item as `declined`, but other requests have no item.
    if (!item && denied && question.allow) turn?.denied.push(question.text);
    return settle(id);
  };

  const sent: CodexTranslator["sent"] = ({ id, method, params, result }) => {
    const request = rpcId(id);
    if (request === undefined) return [];
    if (method === undefined) return answered(request, result);
    if (method === "thread/start" || method === "thread/resume") openingRequest = request;
    const message = text(fields(params).clientUserMessageId);
    if (method === "turn/start" && message !== undefined) receipts.sent(message, request);
    return [];
  };

  return {
    received,
    sent,
    lineLost: receipts.lineLost,
    question: (id) => questions.get(id),
    turn: () => turn?.id,
    inTurn: () => turn !== undefined,
    busy: () => turn !== undefined || receipts.pending(),
  };
};
