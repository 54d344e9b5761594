/** Turns one session's hooks, with its log and its engine's listing, into engine events. */
import { statusOfError, stoppedByHook } from "../claude/endings.ts";
import { detailOf, failureOf, operationName, questionAbout, startOf } from "../claude/tools.ts";
import { failureOf as failureOfCodex } from "../codex/endings.ts";
import { elicitationQuestion } from "../stream/elicitation.ts";
import type { EngineEvent, Events, TurnEnding } from "../stream/events.ts";
import { fields, phrase, stringify, text } from "../stream/json.ts";
import { makeOperations } from "../stream/operations.ts";
import type { Hook, HookEngine } from "./hook.ts";
import { makePrompts } from "./prompts.ts";
import type { Logged } from "./session-log.ts";

/** What the engine itself says of a session. `failed`: idle, after a turn that failed. */
export type Listed = "working" | "asking" | "idle" | "failed";

export interface TurnTracker {
  readonly hear: (hook: Hook) => Events;
  /** A line of the session's log. Give them only in a turn, and before any hook that came after them. */
  readonly read: (logged: Logged) => Events;
  /** No hook fires on Esc or on an approval. A listing can trail a hook, so it counts once it has repeated. */
  readonly reconcile: (listed: Listed) => Events;
  /** The messages that a hook may have blocked in mid-turn. Claude Code logs none, but puts it back in the input box. */
  readonly unpassed: () => ReadonlyArray<string>;
  readonly putBack: (message: string) => Events;
  /** The session is over, and with it any turn that is open, or that waits for a limit or a sign-in. */
  readonly end: (why: string) => Events;
  /** Whether a sub-agent may be at work, which Esc would not stop. */
  readonly hasSubAgents: () => boolean;
  /** Whether the log has closed the open turn as failed, and no hook has. It stands in for a listing. */
  readonly hasFailed: () => boolean;
  /** `background`: between turns, with a sub-agent at work. */
  readonly state: () => "working" | "asking" | "background" | "idle";
}

interface Turn {
  id: string | undefined;
  /** Of its newest request to the model. */
  error?: string | undefined;
  /** The log has closed it. */
  isOver?: boolean;
  /** What the log closed it with, if it failed. */
  failure?: TurnEnding | undefined;
  /** Our Stop hook has fired. One of the owner's may yet send the turn back or stop it, which only the log shows. */
  stop?: { readonly outcome: string; readonly stillRunning: ReadonlyArray<string> } | undefined;
  /** The outcome, if one of them stopped it. */
  halted?: string | undefined;
  readonly calls: Set<unknown>;
}

type Question = Omit<Extract<EngineEvent, { type: "question" }>, "type" | "id">;

export const reasonNotLogged = "Its reason was shown only in the terminal.";

const subjectOf = (input: unknown): string => detailOf(input) ?? stringify(input) ?? "";

/** Codex's hooks give an error only as prose. */
const codexFailure = (message = "The turn failed."): TurnEnding => failureOfCodex({ message }, undefined);

const interrupted: TurnEnding = { status: "interrupted", outcome: "The turn was interrupted at the terminal." };
const liveTaskTypes: ReadonlyArray<unknown> = ["subagent", "workflow"];
const denial = /^PreToolUse:\S+ hook|^Permission .* denied|doesn't want to proceed/;

/** A tracker of one session. */
export const makeTurnTracker = (engine: HookEngine): TurnTracker => {
  let out: Array<EngineEvent> = [];
  let turn: Turn | undefined;
  let lastTurn: Turn | undefined;
  let lastListed: Listed | undefined;
  let heardAny = false;
  /** The last turn left its run parked, to go on with the next prompt. */
  let parked = false;
  let asked = 0;
  /** Since the last Stop hook, which lists those that are left. */
  let heardSubAgent = false;
  let liveWork: ReadonlyArray<string> = [];
  let counted: { readonly reply: unknown; readonly tokens: number } | undefined;
  const operations = makeOperations();
  const prompts = makePrompts((event) => out.push(event));
  const calls = new Map<string, { readonly subject: string; readonly bySubAgent: boolean }>();
  /** Each open question, with the tool call that it is about. */
  const questions = new Map<string, string | undefined>();

  const collect = (work: () => void): Events => {
    out = [];
    work();
    return out;
  };

  const isAtWork = (): boolean => turn !== undefined || liveWork.length > 0;

  const ask = (question: Question, call?: string): void => {
    const id = `${turn?.id ?? "terminal"}:${++asked}`;
    questions.set(id, call);
    out.push({ type: "question", id, ...question });
  };

  const settle = (call?: string): void => {
    for (const [id, about] of questions) {
      if (call !== undefined && about !== undefined && about !== call) continue;
      questions.delete(id);
      out.push({ type: "question_settled", id });
    }
  };

  const setLiveWork = (names: ReadonlyArray<string>): void => {
    if (names.length + liveWork.length > 0) out.push({ type: "live_work", names });
    liveWork = names;
  };

  /** Codex takes prompts into a turn up to its very end, so a hook can name the turn that has just ended. */
  const start = (id: string | undefined, prompt?: string): void => {
    const rejoined = engine === "codex" && id !== undefined && id === lastTurn?.id ? lastTurn : undefined;
    if (rejoined === undefined) prompts.forgetUnannounced();
    turn = { id, calls: new Set(), error: rejoined?.error, failure: rejoined?.failure };
    out.push(prompt === undefined ? { type: "turn_started" } : { type: "turn_started", prompt });
  };

  /** With `runsQueue`, Claude Code runs what is still queued as the next turn, and fires no second hook for it. */
  const finish = (ending: TurnEnding, runsQueue = false, stillRunning: ReadonlyArray<string> = []): void => {
    settle();
    for (const [id, { bySubAgent }] of calls) if (!bySubAgent || liveWork.length === 0) calls.delete(id);
    out.push(...operations.endAll((id) => calls.has(id)));
    if (turn === undefined) return;
    out.push({ type: "turn_ended", ending, ...(stillRunning.length > 0 && { stillRunning }) });
    parked = ending.status === "usage-limit" || ending.status === "signed-out";
    lastTurn = turn;
    turn = undefined;
    const next = prompts.turnEnded(runsQueue);
    if (next.length > 0) start(undefined, next.join("\n"));
  };

  /** Ends a turn whose Stop hook has fired. */
  const conclude = (): void => {
    if (!turn?.stop) return;
    const { halted, stop } = turn;
    finish({ status: halted ? "failed" : "completed", outcome: halted ?? stop.outcome }, true, stop.stillRunning);
  };

  /** The engine has left the turn, and has not said how. */
  const leave = (runsQueue = false): void => (turn?.stop ? conclude() : finish(interrupted, runsQueue));

  const close = (outcome: string): void => {
    conclude();
    if (parked || liveWork.length > 0) turn ??= { id: undefined, calls: new Set() };
    setLiveWork([]);
    finish({ status: "interrupted", outcome });
  };

  const block = (why: string): void => {
    if (!prompts.isAnyDue()) return;
    prompts.blockDue(why);
    finish({ status: "failed", outcome: `A hook blocked the prompt: ${why}` });
  };

  /** The log can be read ahead of the hooks, so its failure counts once the failed request's hook has been heard. */
  const concludeFailure = (): void => {
    if (turn?.failure === undefined || turn.error === undefined) return;
    // A prompt that is still due is not in the log, so a hook blocked it.
    prompts.blockDue(reasonNotLogged);
    finish(turn.failure);
  };

  const turnOf = (hook: Hook): string | undefined => hook.prompt_id ?? hook.turn_id ?? undefined;
  const isOtherTurn = (hook: Hook): boolean => turn?.id !== undefined && (turnOf(hook) ?? turn.id) !== turn.id;

  /** Makes the hook's turn the open one: its start, or the end of the one before, may have fired no hook. */
  const enter = (hook: Hook): void => {
    if (isOtherTurn(hook)) leave(true);
    if (turn === undefined) start(turnOf(hook));
    else turn.id ??= turnOf(hook);
  };

  const modelAnswered = (hook: Hook): void => {
    enter(hook);
    if (turn) turn.stop = undefined;
    prompts.modelAnswered();
  };

  const toolEnded = (hook: Hook): void => {
    const [id, tool] = [hook.tool_use_id ?? "", hook.tool_name ?? "tool"];
    const failed = hook.hook_event_name === "PostToolUseFailure";
    const call = { tool, input: hook.tool_input, result: hook.tool_response ?? hook.error };
    settle(id);
    // Its start may have come before the runner did.
    if (!calls.delete(id) && isAtWork()) out.push({ type: "activity" });
    out.push(...operations.end(id, call, failed ? failureOf(tool, hook.error) : {}));
  };

  /** A call that never ran has no hook for its end. */
  const endUnrunCalls = (hook: Hook): void => {
    for (const { tool_use_id, tool_name, tool_input, tool_response } of (hook.tool_calls ?? []).map(fields)) {
      const id = text(tool_use_id) ?? "";
      const denied = denial.test(text(tool_response) ?? "");
      const call = { tool: text(tool_name) ?? "tool", input: tool_input, result: tool_response };
      calls.delete(id);
      out.push(...operations.end(id, call, { failed: denied, denied }));
    }
  };

  const handlers: Record<string, (hook: Hook) => void> = {
    UserPromptSubmit: (hook) => {
      if (hook.agent_id) return;
      const prompt = hook.prompt ?? "";
      // Codex takes a prompt that comes during its Stop hooks into the turn that was ending.
      if (isOtherTurn(hook) || (engine === "codex" && turn?.stop)) leave();
      const waits = turn !== undefined && engine === "claude";
      if (turn === undefined) start(turnOf(hook), prompt);
      else enter(hook);
      prompts.announced(prompt, waits ? "waiting" : "due");
      if (turn?.failure) concludeFailure();
      else if (turn?.isOver && engine === "codex") block(reasonNotLogged);
    },
    PreToolUse: (hook) => {
      const [id, tool] = [hook.tool_use_id, hook.tool_name ?? "tool"];
      if (!hook.agent_id) modelAnswered(hook);
      if (!isAtWork() || !id) return;
      if (!hook.agent_id) turn?.calls.add(id);
      calls.set(id, { subject: subjectOf(hook.tool_input), bySubAgent: Boolean(hook.agent_id) });
      out.push(...operations.start(id, operationName(tool), startOf(tool, hook.tool_input)));
    },
    PermissionRequest: (hook) => {
      if (!hook.agent_id || !isAtWork()) enter(hook);
      const subject = subjectOf(hook.tool_input);
      const call = [...calls].findLast(([, open]) => open.subject === subject)?.[0];
      ask(questionAbout(hook.tool_name ?? "tool", hook.tool_input), call);
    },
    Elicitation: ({ mcp_server_name: server, message, requested_schema: schema, url }) => {
      if (isAtWork()) ask(elicitationQuestion({ server, message, schema, url }));
    },
    PostToolUse: toolEnded,
    PostToolUseFailure: toolEnded,
    PostToolBatch: (hook) => {
      endUnrunCalls(hook);
      if (hook.agent_id) return;
      settle();
      prompts.requestMade();
    },
    PostModelRequest: (hook) => {
      const tokens = hook.token_usage?.total_tokens;
      if (tokens) out.push({ type: "usage", tokens });
      if (turn === undefined || hook.agent_id || isOtherTurn(hook)) return;
      prompts.modelAnswered();
      turn.stop = undefined;
      turn.error = hook.error ?? undefined;
      if (hook.status === "completed") out.push({ type: "activity" });
      // Codex fires no Stop after a failure. It may retry any but a limit, so the log or the listing says when it gave up.
      const ending = codexFailure(turn.error);
      if (ending.status === "usage-limit" && !prompts.isLogRead()) finish(ending);
      else concludeFailure();
    },
    Stop: (hook) => {
      modelAnswered(hook);
      const outcome = hook.last_assistant_message ?? "";
      const tasks = hook.background_tasks ?? [];
      if (outcome !== "") out.push({ type: "said", text: outcome });
      setLiveWork(tasks.filter((task) => liveTaskTypes.includes(fields(task).type)).map(subjectOf));
      heardSubAgent = false;
      if (turn) turn.stop = { outcome, stillRunning: tasks.map(subjectOf) };
      if (turn?.isOver || !prompts.isLogRead()) conclude();
    },
    StopFailure: (hook) => {
      modelAnswered(hook);
      const outcome = hook.last_assistant_message ?? hook.error ?? "unknown";
      finish({ status: statusOfError(hook.error, outcome), outcome }, true);
    },
    Interrupt: (hook) => {
      if (!hook.agent_id && !isOtherTurn(hook)) finish(interrupted);
    },
    Notification: (hook) => {
      if (hook.notification_type === "idle_prompt") leave();
    },
    SessionEnd: () => close("The session was closed before the work was done."),
  };

  const countTokens = (reply: unknown, tokens: number): void => {
    const more = tokens - (counted && counted.reply === reply ? counted.tokens : 0);
    if (more <= 0) return;
    counted = { reply, tokens };
    out.push({ type: "usage", tokens: more });
  };

  const endAsLogged = (open: Turn, failure: TurnEnding | undefined): void => {
    open.failure = failure;
    if (failure) {
      concludeFailure();
    } else {
      // Codex ends the turn at a prompt that a hook blocks, and logs neither.
      block(reasonNotLogged);
      conclude();
    }
  };

  const read = (logged: Logged, open: Turn): void => {
    switch (logged.type) {
      case "read":
      case "queued":
        // What closed a turn before this prompt was about an earlier one.
        if (logged.type === "read") Object.assign(open, { isOver: false, halted: undefined });
        prompts.logged(logged);
        break;
      case "used":
        countTokens(logged.reply, logged.tokens);
        break;
      case "sent_back":
        open.stop = undefined;
        break;
      case "stop_hooks_ran":
        open.halted = logged.stopped ? phrase(stoppedByHook, logged.why) : undefined;
        open.isOver = true;
        conclude();
        break;
      case "blocked":
        block(logged.why);
        break;
      case "stopped":
        if (open.calls.has(logged.call)) finish({ status: "failed", outcome: phrase(stoppedByHook, logged.why) }, true);
        break;
      case "turn_over":
        open.isOver = logged.turn === open.id;
        if (open.isOver) endAsLogged(open, logged.failure);
        break;
      case "compacted":
        out.push(...operations.start("compaction", "compaction"), ...operations.end("compaction"));
    }
  };

  const reconcile = (listed: Listed): void => {
    // Only a turn that began before the runner did. Later, an engine that is busy with no prompt is housekeeping.
    if (!heardAny && turn === undefined && (listed === "working" || listed === "asking")) start(undefined);
    if (listed === "idle") {
      // No hook fires when a person stops a sub-agent.
      setLiveWork([]);
      heardSubAgent = false;
      leave();
    } else if (listed === "failed") finish(turn?.failure ?? codexFailure(turn?.error));
    else if (listed === "working") settle();
    else if (isAtWork() && questions.size === 0) ask({ text: "A dialog is open at the terminal." });
  };

  return {
    hear: (hook) =>
      collect(() => {
        lastListed = undefined;
        heardAny = true;
        heardSubAgent ||= Boolean(hook.agent_id) || operationName(hook.tool_name ?? "") === "sub-agent";
        if (Object.hasOwn(handlers, hook.hook_event_name)) handlers[hook.hook_event_name]?.(hook);
      }),
    read: (logged) => collect(() => turn && read(logged, turn)),
    reconcile: (listed) =>
      collect(() => {
        if (listed === lastListed) reconcile(listed);
        lastListed = listed;
      }),
    unpassed: prompts.unpassed,
    putBack: (message) => collect(() => prompts.blockUnpassed(message, reasonNotLogged)),
    end: (why) => collect(() => close(why)),
    hasSubAgents: () => engine === "claude" && (heardSubAgent || liveWork.length > 0),
    hasFailed: () => turn?.failure !== undefined,
    state: () => {
      if (questions.size > 0) return "asking";
      if (turn !== undefined) return "working";
      return liveWork.length > 0 ? "background" : "idle";
    },
  };
};
