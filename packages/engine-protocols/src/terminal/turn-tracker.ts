/** Turns one session's hooks, and its engine's listing, into engine events. */

import { makeActions } from "../stream/actions.ts";
import type { EngineEvent, Events, TurnEnding } from "../stream/events.ts";
import { fields, stringify, text } from "../stream/json.ts";
import type { Hook, HookEngine } from "./hook.ts";
import { messagesIn } from "./message-text.ts";

/** What the engine itself says of a session. `failed`: idle, after a turn that failed. */
export type Listed = "working" | "asking" | "idle" | "failed";

export interface TurnTracker {
  readonly hear: (hook: Hook) => Events;
  /** No hook fires on Esc or on an approval. A listing can trail a hook, so it counts once it has repeated. */
  readonly reconcile: (listed: Listed) => Events;
  /** The session is over, and with it any turn that is open, or that waits for a limit or a sign-in. */
  readonly end: (why: string) => Events;
  readonly state: () => "working" | "asking" | "idle";
}

const subjectOf = (input: unknown): string => {
  const { command, file_path, description } = fields(input);
  return text(command) ?? text(file_path) ?? text(description) ?? stringify(input) ?? "";
};

const failure = (cause: string, outcome: string): TurnEnding => {
  if (/^rate_limit$|usage limit/i.test(cause)) return { status: "usage-limit", outcome };
  return { status: /^authentication_failed$|\b401\b/.test(cause) ? "signed-out" : "failed", outcome };
};

const interrupted: TurnEnding = { status: "interrupted", outcome: "The turn was interrupted at the terminal." };

/** A tracker of one session. */
export const makeTurnTracker = (engine: HookEngine): TurnTracker => {
  let out: Array<EngineEvent> = [];
  let turn: { id: string | undefined; error?: string | undefined } | undefined;
  let lastListed: Listed | undefined;
  let heardAny = false;
  /** The last turn left its run parked, to go on with the next prompt. */
  let parked = false;
  let asked = 0;
  const operations = new Map<string, { readonly name: string; readonly subject: string }>();
  /** Each open question, with the tool call that it is about. */
  const questions = new Map<string, string | undefined>();
  /** Prompts that Claude Code holds until its next request to the model, and those that went with the last one. */
  let queued: Array<string> = [];
  let carried: Array<string> = [];

  const collect = (work: () => void): Events => {
    out = [];
    work();
    return out;
  };

  const receipts = (prompt: string, state: "accepted" | "consumed"): void => {
    for (const message of messagesIn(prompt)) out.push({ type: "receipt", message, state });
  };

  const modelAnswered = (): void => {
    for (const prompt of carried.splice(0)) receipts(prompt, "consumed");
  };

  const ask = (text: string, operation?: string): void => {
    const id = `${turn?.id ?? "terminal"}:${++asked}`;
    questions.set(id, operation);
    out.push({ type: "question", id, text });
  };

  const settle = (operation?: string): void => {
    for (const [id, about] of questions) {
      if (operation !== undefined && about !== undefined && about !== operation) continue;
      questions.delete(id);
      out.push({ type: "question_settled", id });
    }
  };

  const start = (id: string | undefined, prompt?: string): void => {
    turn = { id };
    out.push(prompt === undefined ? { type: "turn_started" } : { type: "turn_started", prompt });
  };

  const finish = (ending: TurnEnding, stillRunning: ReadonlyArray<string> = []): void => {
    settle();
    if (turn === undefined) return;
    for (const [id, { name }] of operations) out.push({ type: "operation_ended", id, name });
    operations.clear();
    out.push({ type: "turn_ended", ending, ...(stillRunning.length > 0 && { stillRunning }) });
    parked = ending.status === "usage-limit" || ending.status === "signed-out";
    turn = undefined;
    queued = [];
    carried = [];
  };

  const close = (outcome: string): void => {
    if (parked) turn ??= { id: undefined };
    finish({ status: "interrupted", outcome });
  };

  /** Claude Code runs what is still queued as the next turn, and fires no second hook for it. */
  const finishAndRunQueue = (ending: TurnEnding, stillRunning?: ReadonlyArray<string>): void => {
    const next = queued;
    finish(ending, stillRunning);
    if (next.length > 0) start(undefined, next.join("\n"));
    carried = next;
  };

  const actions = makeActions();

  const turnOf = (hook: Hook): string | undefined => hook.prompt_id ?? hook.turn_id ?? undefined;
  const isOtherTurn = (hook: Hook): boolean => turn?.id !== undefined && (turnOf(hook) ?? turn.id) !== turn.id;

  /** Makes the hook's turn the open one: its start, or the end of the one before, may have fired no hook. */
  const enter = (hook: Hook): void => {
    if (isOtherTurn(hook)) finishAndRunQueue(interrupted);
    if (turn === undefined) start(turnOf(hook));
    else turn.id ??= turnOf(hook);
  };

  const toolEnded = (hook: Hook): void => {
    const id = hook.tool_use_id ?? "";
    settle(id);
    if (turn === undefined) return;
    const operation = operations.get(id);
    operations.delete(id);
    if (operation) out.push({ type: "operation_ended", id, name: operation.name });
    out.push(
      actions.finished({
        tool: hook.tool_name ?? "tool",
        input: hook.tool_input,
        result: hook.tool_response ?? hook.error,
      }),
    );
  };

  const handlers: Record<string, (hook: Hook) => void> = {
    UserPromptSubmit: (hook) => {
      if (hook.agent_id) return;
      const prompt = hook.prompt ?? "";
      if (isOtherTurn(hook)) finish(interrupted);
      const waits = turn !== undefined && engine === "claude";
      if (turn === undefined) start(turnOf(hook), prompt);
      else enter(hook);
      if (waits) queued.push(prompt);
      receipts(prompt, waits ? "accepted" : "consumed");
    },
    PreToolUse: (hook) => {
      if (!hook.agent_id) {
        enter(hook);
        modelAnswered();
      }
      if (turn === undefined || !hook.tool_use_id) return;
      const name = hook.tool_name ?? "tool";
      operations.set(hook.tool_use_id, { name, subject: subjectOf(hook.tool_input) });
      out.push({ type: "operation_started", id: hook.tool_use_id, name });
    },
    PermissionRequest: (hook) => {
      if (!hook.agent_id || turn === undefined) enter(hook);
      const subject = subjectOf(hook.tool_input);
      const operation = [...operations].findLast(([, open]) => open.subject === subject)?.[0];
      ask(`Allow ${hook.tool_name ?? "a tool"}: ${subject}`, operation);
    },
    PostToolUse: toolEnded,
    PostToolUseFailure: toolEnded,
    PostToolBatch: (hook) => {
      if (hook.agent_id) return;
      settle();
      carried.push(...queued.splice(0));
    },
    PostModelRequest: (hook) => {
      const tokens = hook.token_usage?.total_tokens;
      if (tokens) out.push({ type: "usage", tokens });
      if (turn === undefined || hook.agent_id || isOtherTurn(hook)) return;
      turn.error = hook.error ?? undefined;
      if (hook.status === "completed") out.push({ type: "activity" });
      // Codex fires no Stop after a failure. It may retry any but a limit, so the listing says when it gave up.
      const ending = turn.error === undefined ? undefined : failure(turn.error, turn.error);
      if (ending?.status === "usage-limit") finish(ending);
    },
    Stop: (hook) => {
      enter(hook);
      modelAnswered();
      const outcome = hook.last_assistant_message ?? "";
      if (outcome !== "") out.push({ type: "said", text: outcome });
      finishAndRunQueue({ status: "completed", outcome }, hook.background_tasks?.map(subjectOf));
    },
    StopFailure: (hook) => {
      enter(hook);
      const cause = hook.error ?? "unknown";
      finishAndRunQueue(failure(cause, hook.last_assistant_message ?? cause));
    },
    Interrupt: (hook) => {
      if (!hook.agent_id && !isOtherTurn(hook)) finish(interrupted);
    },
    Notification: (hook) => {
      if (hook.notification_type === "idle_prompt") finish(interrupted);
    },
    SessionEnd: () => close("The session was closed before the work was done."),
  };

  const reconcile = (listed: Listed): void => {
    // Only a turn that began before the runner did. Later, an engine that is busy with no prompt is housekeeping.
    if (!heardAny && turn === undefined && (listed === "working" || listed === "asking")) start(undefined);
    if (listed === "idle") finish(interrupted);
    else if (listed === "failed") finish(failure(turn?.error ?? "", turn?.error ?? "The turn failed."));
    else if (listed === "working") settle();
    else if (turn !== undefined && questions.size === 0) ask("A dialog is open at the terminal.");
  };

  return {
    hear: (hook) =>
      collect(() => {
        lastListed = undefined;
        heardAny = true;
        if (Object.hasOwn(handlers, hook.hook_event_name)) handlers[hook.hook_event_name]?.(hook);
      }),
    reconcile: (listed) =>
      collect(() => {
        if (listed === lastListed) reconcile(listed);
        lastListed = listed;
      }),
    end: (why) => collect(() => close(why)),
    state: () => {
      if (questions.size > 0) return "asking";
      return turn === undefined ? "idle" : "working";
    },
  };
};
