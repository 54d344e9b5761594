/**
 * The prompts that a hook has announced, until the model has them. Our hook runs beside the owner's, and any of those
 * may still block the prompt, so being announced is only being accepted.
 */
import type { EngineEvent } from "../stream/events.ts";
import { messagesIn } from "./message-text.ts";

/**
 * `due`: it goes with the next request, unless a hook blocks it. `waiting`: Claude Code holds it for a later request.
 * `carried`: that request has been made. `doubtful`: its turn is over, and only the log can still speak for it.
 */
type Stage = "due" | "waiting" | "carried" | "doubtful";

interface Prompt {
  readonly text: string;
  stage: Stage;
  /** The log has shown it in the queue, so no hook blocked it. */
  passed: boolean;
}

type Sighting = { readonly type: "read" | "queued"; readonly prompt: string };

export interface Prompts {
  readonly announced: (text: string, stage: "due" | "waiting") => void;
  readonly logged: (sighting: Sighting) => void;
  /** Whether the log has ever shown a prompt that a hook announced, so that it can be relied on. */
  readonly isLogRead: () => boolean;
  readonly requestMade: () => void;
  readonly modelAnswered: () => void;
  readonly isAnyDue: () => boolean;
  readonly blockDue: (why: string) => void;
  /** The messages that joined this turn, and that the log has not shown to pass the hooks. */
  readonly unpassed: () => ReadonlyArray<string>;
  readonly blockUnpassed: (message: string, why: string) => void;
  /** With `runsQueue`, gives the prompts that go on to the next turn. */
  readonly turnEnded: (runsQueue: boolean) => ReadonlyArray<string>;
  /** Forgets the prompts that the log showed and no hook announced, since the same words may be sent again. */
  readonly forgetUnannounced: () => void;
}

const mostKept = 100;

const isSame = (logged: string, announced: string): boolean => {
  const [message] = messagesIn(announced);
  return message === undefined ? logged.includes(announced.trim()) : messagesIn(logged).includes(message);
};

export const makePrompts = (emit: (event: EngineEvent) => void): Prompts => {
  let open: Array<Prompt> = [];
  /** The log can be read a moment before the hook is heard. */
  let early: Array<Sighting> = [];
  /** Until the log has shown a prompt, its silence about one means nothing. */
  let logIsRead = false;

  const take = (isTaken: (prompt: Prompt) => boolean): ReadonlyArray<string> => {
    const taken = open.filter(isTaken);
    open = open.filter((prompt) => !taken.includes(prompt));
    return taken.flatMap(({ text }) => messagesIn(text));
  };

  const consume = (isTaken: (prompt: Prompt) => boolean): void => {
    for (const message of take(isTaken)) emit({ type: "receipt", message, state: "consumed" });
  };

  const block = (isTaken: (prompt: Prompt) => boolean, why: string): void => {
    for (const message of take(isTaken)) emit({ type: "blocked", message, why });
  };

  const logged: Prompts["logged"] = (sighting) => {
    const shown = open.filter(({ text }) => isSame(sighting.prompt, text));
    if (shown.length === 0) early = [...early, sighting].slice(-mostKept);
    else logIsRead = true;
    for (const prompt of shown) prompt.passed = true;
    if (sighting.type === "read") consume((prompt) => shown.includes(prompt));
  };

  const mayBeBlocked = ({ stage, passed }: Prompt): boolean =>
    logIsRead && !passed && (stage === "waiting" || stage === "carried");

  return {
    announced: (text, stage) => {
      for (const message of messagesIn(text)) emit({ type: "receipt", message, state: "accepted" });
      open = [...open.filter((prompt) => prompt.text !== text), { text, stage, passed: false }].slice(-mostKept);
      for (const sighting of early.splice(0)) logged(sighting);
    },
    logged,
    isLogRead: () => logIsRead,
    requestMade: () => {
      for (const prompt of open) if (prompt.stage === "waiting") prompt.stage = "carried";
    },
    modelAnswered: () =>
      consume((prompt) => prompt.stage === "due" || (prompt.stage === "carried" && !mayBeBlocked(prompt))),
    isAnyDue: () => open.some(({ stage }) => stage === "due"),
    blockDue: (why) => block(({ stage }) => stage === "due", why),
    unpassed: () => open.filter(mayBeBlocked).flatMap(({ text }) => messagesIn(text)),
    blockUnpassed: (message, why) =>
      block((prompt) => mayBeBlocked(prompt) && messagesIn(prompt.text).includes(message), why),
    turnEnded: (runsQueue) => {
      const next = open.filter((prompt) => runsQueue && prompt.stage === "waiting" && !mayBeBlocked(prompt));
      for (const prompt of open) prompt.stage = next.includes(prompt) ? "carried" : "doubtful";
      return next.map(({ text }) => text);
    },
    forgetUnannounced: () => {
      early = [];
    },
  };
};
