import { cleanText } from "./agent-text.ts";

export const markActions = ["answer", "cancel", "retry", "consent", "unstick", "dismiss"] as const;
export const markSubjects = ["run", "message", "filing", "command"] as const;

/** Something that needs a person. */
export interface Mark {
  /** Made from the subject, cause and episode. Short, and safe to paste in a shell. */
  readonly key: string;
  readonly subject: { readonly kind: (typeof markSubjects)[number]; readonly id: string };
  readonly agent: string | null;
  /** A stable word. */
  readonly cause: string;
  /** Opaque. It changes when the same cause comes anew. */
  readonly episode: string;
  /** It holds no age, so it does not change as time passes. */
  readonly message: string;
  readonly action: (typeof markActions)[number];
  /** The command that takes the action. */
  readonly remedy: string;
}

export interface StoredMark extends Mark {
  readonly since: number;
  readonly dismissedAt: number | null;
}

/** A mark before it has a key and a remedy. */
export interface Need extends Pick<Mark, "subject" | "agent" | "cause" | "message" | "action"> {
  /** The facts that tell this episode from the next. */
  readonly episode: ReadonlyArray<unknown>;
  /** What the action's command is given. `dismiss` is given the key. */
  readonly operands: ReadonlyArray<string>;
}

/** Ten base-36 digits from two independent 32-bit lanes. It keeps keys apart; it is not a defence against forgery. */
const digest = (parts: ReadonlyArray<unknown>): string => {
  const text = JSON.stringify(parts);
  const lane = (multiplier: number): string => {
    let hash = 1;
    for (let index = 0; index < text.length; index++) {
      hash = Math.imul(hash ^ text.charCodeAt(index), multiplier);
      hash ^= hash >>> 15;
    }
    return (hash >>> 0).toString(36).padStart(5, "0").slice(-5);
  };
  return lane(0x9e3779b1) + lane(0x85ebca6b);
};

const shellWord = (text: string): string => {
  const word = cleanText(text, 256);
  return /^[\w.:@/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
};

export const toMark = ({ operands, ...need }: Need, command: string): Mark => {
  const episode = digest(need.episode);
  const key = `${need.cause}-${digest([need.subject.kind, need.subject.id, need.cause, episode])}`;
  const words = (need.action === "dismiss" ? [key] : operands).map(shellWord);
  if (words.some((word) => /^'?-/.test(word))) words.unshift("--");
  if (need.action === "answer") words.push("allow|deny");
  const verb = need.action === "retry" ? "messages retry" : need.action;
  return { key, ...need, episode, remedy: `${command} ${verb} ${words.join(" ")}` };
};
