/** Turns the lines of `codex app-server`, in both directions, into engine events. */

import { makeActions } from "../stream/actions.ts";
import { type EngineEvent, type Events, type TurnEnding, turnEnded } from "../stream/events.ts";
import { amount, type Fields, fields, list, phrase, rpcId, stringify, text } from "../stream/json.ts";
import { makeOperations } from "../stream/operations.ts";
import { type Answer, makeAnswer } from "./answer.ts";
import { failureOf, resetIn } from "./endings.ts";
import { endOf, workIn } from "./items.ts";
import { makeLiveWork } from "./live-work.ts";
import { makeReceipts } from "./receipts.ts";
import { asyncQuestionIn, type Question, questionIn } from "./requests.ts";

/** A request of Codex's that waits for a person. */
interface OpenQuestion extends Question {
  readonly request: Fields;
}

interface OpenItem {
  readonly item: Fields;
  readonly thread: unknown;
  readonly subject: string;
  /** Whether it goes on when its turn ends. A command that waits for approval does not. */
  outlives: boolean;
}

interface CodexTranslator {
  readonly sent: (line: Fields) => Events;
  readonly received: (line: Fields) => Events;
  readonly lineLost: () => void;
  readonly question: (id: string) => OpenQuestion | undefined;
  readonly turn: () => string | undefined;
  /** The open turns, the agent's own and its sub-agents'. */
  readonly turns: () => ReadonlyArray<{ readonly threadId: string; readonly turnId: string }>;
  readonly hasGoal: () => boolean;
  readonly hasLiveWork: () => boolean;
  /** In a turn, or about to start one. */
  readonly busy: () => boolean;
}

interface Turn {
  readonly id: string;
  readonly answer: Answer;
  readonly denied: Array<string>;
  usedTool?: true;
  resetsAt?: number | undefined;
  /** Why it has failed, though Codex calls it completed. A hook's stop is undone if the model goes on. */
  stopped?: string | undefined;
  gaveUp?: string | undefined;
}

const streamed = /^(item\/.*(delta|progress|patchUpdated|summaryPartAdded)|turn\/(plan|diff)\/updated)$/i;

/** These run before a message reaches the model. */
const promptHooks: ReadonlyArray<unknown> = ["sessionStart", "userPromptSubmit"];
/** These can end a turn. After the others the model goes on, or had finished anyway. */
const turnHooks: ReadonlyArray<unknown> = [
  ...promptHooks,
  "preModelRequest",
  "postModelRequest",
  "preCompact",
  "postCompact",
];

const unmetGoals = new Map<unknown, string>([
  ["blocked", "Codex gave up its goal as blocked."],
  ["budgetLimited", "Codex used up its goal's token budget."],
]);

const endingOf = ({ status, error }: Fields, turn: Turn | undefined): TurnEnding => {
  const outcome = turn?.answer.whole() ?? "";
  if (status === "interrupted") return { status, outcome };
  if (status !== "completed") return failureOf(fields(error), turn?.resetsAt);
  const cause = turn?.stopped ?? turn?.gaveUp;
  return cause === undefined ? { status, outcome } : { status: "failed", outcome: phrase(cause, outcome) };
};

export const makeCodexTranslator = (): CodexTranslator => {
  const operations = makeOperations();
  const receipts = makeReceipts();
  const live = makeLiveWork();
  const idleReplies = makeActions();
  const questions = new Map<string, OpenQuestion>();
  const askedInPassing = new Set<string>();
  const items = new Map<string, OpenItem>();
  const tokenTotals = new Map<unknown, number>();
  /** By thread. */
  const turns = new Map<string, Turn>();
  let openingRequest: string | undefined;
  let thread: string | undefined;
  let lastEnding: TurnEnding | undefined;
  /** All the hooks for one message start before any of them ends, and several may block it. */
  let mayBlock = false;

  const turnOf = (threadId: unknown): Turn | undefined => turns.get(text(threadId) ?? "");

  const settle = (id: string | undefined): Events =>
    id !== undefined && questions.delete(id) ? [{ type: "question_settled", id }] : [];

  const itemOf = (request: Fields): OpenItem | undefined => items.get(text(fields(request.params).itemId) ?? "");

  const asked = (id: string, request: Fields): Events => {
    const open = itemOf(request);
    const question = questionIn(request, open?.item);
    if (question === undefined || questions.has(id)) return [];
    questions.set(id, { ...question, request });
    if (open && fields(request.params).kind !== "writeStdin") open.outlives = false;
    const { allow: _allow, deny: _deny, ...shown } = question;
    return [{ type: "question", id, ...shown }];
  };

  const messageRead = ({ clientId }: Fields, threadId: unknown): Events => {
    turnOf(threadId)?.answer.prompted();
    if (threadId !== thread || thread === undefined) return [];
    // Codex can resume a thread only once it holds a message.
    return [...receipts.consumed(text(clientId) ?? ""), { type: "resumable", token: thread }];
  };

  const spoke = (id: string, item: Fields, threadId: unknown): Events => {
    const words = text(item.text);
    const turn = turnOf(threadId);
    if (words === undefined || turn === undefined) return [];
    const question = threadId === thread ? asyncQuestionIn(item) : undefined;
    if (question === undefined) {
      turn.answer.said(words, item.phase);
      return threadId === thread ? [{ type: "said", text: words }] : [];
    }
    if (askedInPassing.has(id)) return [];
    askedInPassing.add(id);
    return [{ type: "question", id, ...question, kind: "words", outlastsTurn: true }];
  };

  const noteSubAgents = (item: Fields): void => {
    const agent = text(item.agentThreadId);
    if (agent !== undefined && item.kind === "started") live.spawned(agent, text(item.agentPath));
    const isOver = item.kind === "completed" || item.kind === "interrupted";
    if (agent !== undefined && isOver && !turns.has(agent)) live.setRunning(agent, false);
    if (item.tool !== "spawnAgent" || item.status !== "completed") return;
    for (const receiver of list(item.receiverThreadIds).flatMap((id) => text(id) ?? [])) live.spawned(receiver);
  };

  const itemChanged = ({ item: given, threadId }: Fields, done: boolean): Events => {
    const item = fields(given);
    const id = text(item.id);
    const turn = turnOf(threadId);
    if (id === undefined) return [];
    if (item.type === "userMessage") return done ? messageRead(item, threadId) : [];
    if (item.type === "hookPrompt") {
      turn?.answer.prompted();
      return [];
    }
    noteSubAgents(item);
    const work = workIn(item);
    if (work === undefined) {
      const isMessage = done && item.type === "agentMessage";
      if (turn && isMessage) turn.stopped = undefined;
      return [...live.changes(), { type: "activity" }, ...(isMessage ? spoke(id, item, threadId) : [])];
    }
    const subject = work.detail ?? work.name;
    if (!done) {
      turn?.answer.worked();
      if (turn) turn.usedTool = true;
      items.set(id, { item, thread: threadId, subject, outlives: work.command === true });
      return operations.start(id, work.name, work);
    }
    items.delete(id);
    if (item.status === "declined")
      turnOf(thread)?.denied.push(work.detail ? `${work.name}: ${work.detail}` : work.name);
    return [...live.changes(), ...operations.end(id, work.call, endOf(item))];
  };

  const hookStarted = ({ run, threadId }: Fields): Events => {
    mayBlock ||= threadId === thread && promptHooks.includes(fields(run).eventName);
    return [];
  };

  const hookCompleted = ({ run, threadId }: Fields): Events => {
    const { id, eventName, status, entries } = fields(run);
    const turn = turnOf(threadId);
    if (turn === undefined || (status !== "blocked" && status !== "stopped")) return [];
    const reasons = list(entries)
      .map(fields)
      .filter(({ kind }) => kind !== "context");
    const why = phrase(...reasons.map((entry) => entry.text)) || "it gave no reason";
    if (eventName === "preToolUse") {
      // Codex makes no item of a call that a hook refused.
      const key = text(id) ?? "hook";
      return [
        ...operations.start(key, "a call that a hook blocked", { detail: why }),
        ...operations.end(key, undefined, { denied: true }),
      ];
    }
    if (turnHooks.includes(eventName)) turn.stopped = `A hook stopped the turn: ${why}`;
    if (!mayBlock || threadId !== thread || !promptHooks.includes(eventName)) return [];
    mayBlock = false;
    return receipts.blocked(why);
  };

  const goalChanged = ({ threadId, goal }: Fields): Events => {
    if (threadId !== thread) return [];
    const turn = turnOf(thread);
    if (turn) turn.gaveUp = unmetGoals.get(fields(goal).status);
    live.goalChanged(fields(goal));
    return live.changes();
  };

  const turnStarted = (params: Fields): Events => {
    const id = text(fields(params.turn).id);
    const owner = text(params.threadId);
    if (id === undefined || owner === undefined) return [];
    // A reader that never saw the thread opened takes the first turn for the agent's own.
    thread ??= owner;
    const already = turns.has(owner);
    turns.set(owner, { id, answer: makeAnswer(), denied: [] });
    if (owner !== thread) {
      live.setRunning(owner, true);
      return [...live.changes(), ...operations.start(owner, "sub-agent", { detail: live.nameOf(owner) })];
    }
    live.setHalted(false);
    return already ? [] : [{ type: "turn_started" }, { type: "session", id: owner }, ...live.changes()];
  };

  /** Ends the questions and the operations that a thread's turn leaves open. */
  const closeTurn = (owner: string): Events => {
    turns.delete(owner);
    const over = [...items].filter(([, item]) => item.thread === owner && !item.outlives).map(([id]) => id);
    for (const id of over) items.delete(id);
    return [
      ...[...questions].flatMap(([id, { request }]) => (fields(request.params).threadId === owner ? settle(id) : [])),
      ...over.flatMap((id) => operations.end(id)),
    ];
  };

  const stillRunning = (): ReadonlyArray<string> =>
    [...items.values()].filter(({ outlives }) => outlives).map(({ subject }) => subject);

  /** Codex starts no turn for a sub-agent that ends after its parent, so its ending is told as a turn of its own. */
  const subAgentEnded = (owner: string, reported: Fields): Events => {
    const turn = turns.get(owner);
    const ending = endingOf(reported, turn);
    live.setRunning(owner, false);
    const closed = [
      ...closeTurn(owner),
      ...operations.end(owner, undefined, { failed: ending.status !== "completed" }),
    ];
    const isUnheard = turn !== undefined && turnOf(thread) === undefined && lastEnding?.status === "completed";
    if (!isUnheard) return [...closed, ...live.changes()];
    lastEnding = { ...ending, outcome: `From the ${live.nameOf(owner)}:\n${ending.outcome}` };
    return [...closed, { type: "turn_started" }, ...live.changes(), turnEnded(lastEnding, [], stillRunning())];
  };

  const turnCompleted = (params: Fields): Events => {
    const owner = text(params.threadId) ?? "";
    const reported = fields(params.turn);
    if (owner !== thread) return subAgentEnded(owner, reported);
    const [id, turn] = [text(reported.id), turns.get(owner)];
    if (id === undefined || (turn !== undefined && turn.id !== id)) return [];
    lastEnding = endingOf(reported, turn);
    live.setHalted(reported.status !== "completed");
    const begun: ReadonlyArray<EngineEvent> = turn === undefined ? [{ type: "turn_started" }] : [];
    const reply = reported.status === "completed" && lastEnding.status === "failed" && turn?.answer.whole();
    // A goal prompts the model for ever, so turns that only say the same again are a loop.
    const isIdling = live.hasGoal() && turn?.usedTool === undefined;
    return [
      ...begun,
      ...(isIdling
        ? [idleReplies.finished({ tool: "a reply with no work", input: {}, result: lastEnding.outcome })]
        : []),
      ...closeTurn(owner),
      ...receipts.turnEnded(id, reported.status !== "completed"),
      ...live.changes(),
      { ...turnEnded(lastEnding, turn?.denied ?? [], stillRunning()), ...(reply ? { reply } : {}) },
    ];
  };

  /** `total` is the thread's whole life, and is repeated on a resume and with a limit notice. */
  const tokensUsed = (params: Fields): Events => {
    const usage = fields(params.tokenUsage);
    const total = amount(fields(usage.total).totalTokens);
    if (total === undefined) return [];
    const ofThisTurn = params.threadId !== thread || params.turnId === turnOf(thread)?.id;
    const lastReply = ofThisTurn ? (amount(fields(usage.last).totalTokens) ?? 0) : 0;
    const before = tokenTotals.get(params.threadId) ?? total - lastReply;
    tokenTotals.set(params.threadId, total);
    return total > before ? [{ type: "usage", tokens: total - before }] : [];
  };

  const limitsChanged = (params: Fields): Events => {
    for (const turn of turns.values()) turn.resetsAt = resetIn(fields(params.rateLimits)) ?? turn.resetsAt;
    return [];
  };

  const notifications = new Map<string, (params: Fields) => Events>([
    ["turn/started", turnStarted],
    ["turn/completed", turnCompleted],
    ["item/started", (params) => itemChanged(params, false)],
    ["item/completed", (params) => itemChanged(params, true)],
    ["hook/started", hookStarted],
    ["hook/completed", hookCompleted],
    ["thread/goal/updated", goalChanged],
    ["thread/goal/cleared", goalChanged],
    [
      "thread/closed",
      ({ threadId }) => (threadId === thread ? [] : subAgentEnded(text(threadId) ?? "", { status: "interrupted" })),
    ],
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
    const turn = turnOf(params.threadId);
    return turn && params.turnId === turn.id ? [{ type: "activity" }] : [];
  };

  const answered = (id: string, result: unknown): Events => {
    const question = questions.get(id);
    if (question === undefined) return [];
    const denied = stringify(result) === stringify(question.deny);
    const open = itemOf(question.request);
    if (open && !denied) open.outlives = open.item.type === "commandExecution";
    // Codex marks a denied item as `declined`, but other requests have no item.
    if (!open && denied && question.kind === undefined) turnOf(thread)?.denied.push(question.text);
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
    turn: () => turnOf(thread)?.id,
    turns: () => [...turns].map(([threadId, { id }]) => ({ threadId, turnId: id })),
    hasGoal: live.hasGoal,
    hasLiveWork: () => live.names().length > 0,
    busy: () => turnOf(thread) !== undefined || receipts.pending(),
  };
};
