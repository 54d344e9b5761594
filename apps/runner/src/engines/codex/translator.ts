/** Turns the lines of `codex app-server`, in both directions, into engine events. It does no I/O. */
import type { EngineEvent } from "@runwarden/runner-core";
import { amount, type Fields, fields, rpcId, text } from "../stdio/json.ts";
import { makeOperations } from "../stdio/operations.ts";
import type { Answerer } from "../stdio/peer.ts";
import { needsWords, turnEnded } from "../stdio/turn.ts";
import { endingOf, resetIn } from "./ending.ts";
import { workIn } from "./items.ts";
import { makeReceipts } from "./receipts.ts";
import { type Question, questionIn } from "./requests.ts";

type Events = Array<EngineEvent>;

interface CodexTranslator {
  readonly sent: (line: Fields) => void;
  readonly received: (line: Fields) => Events;
  readonly lineLost: () => void;
  readonly answer: Answerer;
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

export const makeCodexTranslator = (): CodexTranslator => {
  const operations = makeOperations();
  const receipts = makeReceipts();
  const questions = new Map<string, Question & { readonly request: Fields }>();
  /** Open items. One that `outlives` goes on when its turn ends. */
  const items = new Map<string, { readonly subject: string; readonly process: boolean; outlives: boolean }>();
  const tokenTotals = new Map<unknown, number>();
  let openingRequest: string | undefined;
  let thread: string | undefined;
  let turn: Turn | undefined;

  const settle = (id: string | undefined): Events =>
    id !== undefined && questions.delete(id) ? [{ type: "question_settled", id }] : [];

  const itemOf = (request: Fields): ReturnType<typeof items.get> =>
    items.get(text(fields(request.params).itemId) ?? "");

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
      const process = item.type === "commandExecution";
      items.set(id, { subject, process, outlives: process });
      return operations.start(id, work.name, work.budgetMs);
    }
    items.delete(id);
    if (item.status === "declined") turn?.denied.push(subject);
    return operations.end(id, work.evidence);
  };

  const turnStarted = (params: Fields): Events => {
    const id = text(fields(params.turn).id);
    const owner = text(params.threadId);
    if (id === undefined || owner === undefined) return [];
    if (owner !== thread) {
      items.set(owner, { subject: "a sub-agent", process: false, outlives: true });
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
    const live = params.threadId !== thread || params.turnId === turn?.id;
    const before =
      tokenTotals.get(params.threadId) ?? total - (live ? (amount(fields(usage.last).totalTokens) ?? 0) : 0);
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

  return {
    received,
    sent: ({ id, method, params }) => {
      const [request, message] = [rpcId(id), text(fields(params).clientUserMessageId)];
      if (method === "thread/start" || method === "thread/resume") openingRequest = request;
      if (method === "turn/start" && request !== undefined && message !== undefined) receipts.sent(message, request);
    },
    lineLost: receipts.lineLost,
    answer: (id, decision) => {
      const question = questions.get(id);
      const result = question?.[decision];
      if (question === undefined) return undefined;
      if (result === undefined) return needsWords;
      const item = itemOf(question.request);
      if (item && decision === "allow") item.outlives = item.process;
      // Codex marks a denied item as `declined`, but other requests have no item.
      if (!item && decision === "deny" && question.allow) turn?.denied.push(question.text);
      return { line: { id: question.request.id, result }, events: settle(id) };
    },
    turn: () => turn?.id,
    inTurn: () => turn !== undefined,
    busy: () => turn !== undefined || receipts.pending(),
  };
};
