import { quoteIfAny } from "./agent-text.ts";

export const markActions = ["answer", "cancel", "retry", "consent", "unstick", "dismiss"] as const;
export const markSubjects = ["run", "message", "filing", "command", "agent"] as const;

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
  /** What to do to the subject; `unstick` and `consent` are for its agent. */
  readonly action: (typeof markActions)[number];
}

/** A mark as a host keeps it. A dismissed one stays stored until its cause is gone, which keeps it dismissed. */
export interface StoredMark extends Mark {
  /** The host's command that takes the action. */
  readonly remedy: string;
  readonly since: number;
  readonly dismissedAt: number | null;
}

/** A mark before it has a key. */
export interface Need extends Pick<Mark, "subject" | "agent" | "cause" | "message" | "action"> {
  /** The facts that tell this episode from the next. */
  readonly episode: ReadonlyArray<unknown>;
}

/** A cause may come from a remote program, so it is quoted like any outside text. */
export const because = (why: string | null | undefined): string => {
  const quoted = quoteIfAny(why, 300);
  return quoted ? `: ${quoted}` : "";
};

/** Adds a full stop, unless the words end in a quote that has its own. */
export const sentence = (words: string): string => (/[.!?]”$/.test(words) ? words : `${words}.`);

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

export const toMark = (need: Need): Mark => {
  const episode = digest(need.episode);
  return {
    key: `${need.cause}-${digest([need.subject.kind, need.subject.id, need.cause, episode])}`,
    ...need,
    episode,
  };
};
