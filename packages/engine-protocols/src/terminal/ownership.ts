/** Which agent owns a terminal session. What takes a look at the machine comes in as a function. */
import type { Hook } from "./hook.ts";
import { messagesIn } from "./message-text.ts";
import type { Origin } from "./origin.ts";

/** An agent, as the follower of at most one session. */
export interface Follower {
  readonly name: string;
  /** It was made for its session. Otherwise a person added it, with a pane or a wrapper. */
  readonly attached: boolean;
  readonly origin: () => Origin | undefined;
  /** Whether there is evidence that this session runs in the agent's terminal. */
  readonly claims: (origin: Origin, hook: Hook) => Promise<boolean>;
  readonly follow: (origin: Origin | undefined) => void;
  readonly hear: (hook: Hook) => Promise<void>;
}

/** Offered each session that no agent claims. It may make an agent for it. */
export type Adopter = (origin: Origin) => Promise<Follower | undefined>;

interface Candidates {
  readonly followers: ReadonlyArray<Follower>;
  readonly adopters: ReadonlyArray<Adopter>;
  /** The agent that the hook's own command line names. */
  readonly named: string | undefined;
}

/** Only at these can a session have moved to another terminal. */
const announcing = ["SessionStart", "UserPromptSubmit"];

/** Evidence for two agents is evidence for neither, and a look that failed is none. */
const soleClaimant = async (
  asked: ReadonlyArray<Follower>,
  origin: Origin,
  hook: Hook,
): Promise<Follower | undefined> => {
  const answers = await Promise.all(asked.map((follower) => follower.claims(origin, hook).catch(() => false)));
  const claimants = asked.filter((_, at) => answers[at]);
  return claimants.length === 1 ? claimants[0] : undefined;
};

const adopt = async (adopters: ReadonlyArray<Adopter>, origin: Origin): Promise<Follower | undefined> => {
  for (const adopter of adopters) {
    const made = await adopter(origin);
    if (made) return made;
  }
  return undefined;
};

/** The first rule that gives an agent decides. One that a person added takes over from one that was made. */
const ownerOf = async (
  origin: Origin,
  hook: Hook,
  current: Follower | undefined,
  { followers, adopters, named }: Candidates,
): Promise<Follower | undefined> => {
  const added = followers.filter(({ attached }) => !attached);
  const made = followers.filter(({ attached }) => attached);
  const sameProcess = current?.origin()?.process?.pid === origin.process?.pid;
  return (
    followers.find(({ name }) => name === named) ??
    added.find((follower) => follower === current && sameProcess) ??
    (await soleClaimant(added, origin, hook)) ??
    current ??
    (await soleClaimant(made, origin, hook)) ??
    (await adopt(adopters, origin))
  );
};

/** Hands a hook to the agent whose session fired it. `locate` is called only when the owner has to be decided. */
export const routeHook = async (hook: Hook, candidates: Candidates, locate: () => Promise<Origin>): Promise<void> => {
  const current = candidates.followers.find((follower) => follower.origin()?.session === hook.session_id);
  if (current && !announcing.includes(hook.hook_event_name)) return current.hear(hook);
  if (hook.hook_event_name === "SessionEnd") return;

  const origin = await locate();
  const owner = await ownerOf(origin, hook, current, candidates);
  if (current !== owner) current?.follow(undefined);
  owner?.follow(origin);
  await owner?.hear(hook);
};

/** What one agent knows of its own terminals. */
interface OwnTerminal {
  readonly attached: boolean;
  /** The process of the session that it follows now. */
  readonly process: Origin["process"];
  /** The id of the last message that was typed there. */
  readonly lastTyped: string | undefined;
  /** Whether `process` is the terminal's foreground job. */
  readonly isInFront: () => Promise<boolean>;
  readonly ttys: () => Promise<ReadonlyArray<string | undefined>>;
  readonly newlyShows: (prompt: string) => Promise<boolean>;
}

/** The rule behind `Follower.claims`. */
export const runsIn = async (own: OwnTerminal, { process, inDaemon }: Origin, { prompt }: Hook): Promise<boolean> => {
  if (process && process.pid === own.process?.pid && process.started === own.process.started) return true;
  if (own.attached) return false;
  // The daemon's hooks say nothing of terminals, so the evidence is the prompt.
  if (inDaemon && prompt) {
    const messages = messagesIn(prompt);
    return messages.length > 0 ? messages.some((id) => id === own.lastTyped) : own.newlyShows(prompt);
  }
  // An engine that the agent itself started, as a tool, can share its terminal.
  if (!process || (await own.isInFront())) return false;
  return (await own.ttys()).includes(process.tty);
};
