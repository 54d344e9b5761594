import { inertSentence, inertText, quoteIfAny } from "./agent-text.ts";
import type { Card } from "./card.ts";
import type { Done } from "./evidence.ts";
import type { Detail } from "./fit.ts";
import type { Mark, StoredMark } from "./marks.ts";
import { ago } from "./time-words.ts";

/** One agent, with the connectivity and admission verdicts as plain data. */
export interface AgentStatus {
  readonly name: string;
  readonly id: string;
  readonly engine: string | null;
  readonly lead: string | null;
  readonly role: string | null;
  /** `owner/repo`. */
  readonly repository: string | null;
  readonly connectivity: {
    readonly requiresRunner: boolean;
    readonly state: string;
    readonly canWork: boolean;
    readonly node: string | null;
    readonly runnerVersion: string | null;
    readonly lastSeenAt: number | null;
    readonly message: string;
    readonly remedy: string | null;
  };
  readonly admission: {
    readonly action: "start" | "queue" | "refuse";
    readonly reason: string | null;
    readonly position: number | null;
  };
  readonly hasSession: boolean;
  readonly busy: boolean;
  /** How many runs wait for this agent. */
  readonly queued: number;
  /** The standing note from its lead or owner. */
  readonly direction: string | null;
}

/** In every entry, an optional field is absent when it is empty or did not fit. */
export interface RunEntry {
  readonly id: string;
  readonly health: Card["health"];
  readonly status?: string | undefined;
  readonly done?: Done | undefined;
  readonly needsYou?: boolean | undefined;
  readonly stopping?: boolean | undefined;
  readonly agent?: string | undefined;
  readonly kind?: string | undefined;
  readonly title?: string | undefined;
  readonly progress?: string | undefined;
  readonly question?: string | undefined;
  readonly outcome?: string | undefined;
  readonly started?: string | undefined;
  readonly ended?: string | undefined;
  readonly report?: string | undefined;
}

export interface AgentEntry {
  readonly name: string;
  readonly canWork: boolean;
  readonly admission: AgentStatus["admission"]["action"];
  readonly reason?: string | undefined;
  readonly position?: number | undefined;
  readonly state?: string | undefined;
  readonly message?: string | undefined;
  readonly remedy?: string | undefined;
  readonly busy?: boolean | undefined;
  readonly queued?: number | undefined;
  readonly repository?: string | undefined;
  readonly direction?: string | undefined;
  readonly hasSession?: boolean | undefined;
  readonly engine?: string | undefined;
  readonly role?: string | undefined;
  readonly lead?: string | undefined;
  readonly node?: string | undefined;
  readonly runnerVersion?: string | undefined;
  readonly lastSeen?: string | undefined;
  readonly runs?: ReadonlyArray<RunEntry> | undefined;
  /** Runs left out, none of them more urgent than those shown. */
  readonly moreRuns?: number | undefined;
}

export interface MarkEntry {
  readonly agent?: string | undefined;
  readonly message: string;
  readonly since?: string | undefined;
  readonly remedy?: string | undefined;
}

const TEXT_CHARACTERS = { bare: 120, brief: 120, full: 500 } as const;
const RUNS_SHOWN = { bare: 1, brief: 3, full: 8 } as const;
const COMMAND_CHARACTERS = 400;

const label = (text: string | null, max = 64): string | undefined => inertText(text ?? "", max) || undefined;
const quoted = (text: string | null, detail: Detail): string | undefined =>
  quoteIfAny(text, TEXT_CHARACTERS[detail]) ?? undefined;
const sentence = (text: string | null, max: number): string | undefined =>
  text ? inertSentence(text, max) : undefined;
const when = (at: number | null, now: number): string | undefined => (at === null ? undefined : ago(at, now));

/** Half a command could do harm when pasted, so one that is too long is left out whole. */
const command = (text: string | null): string | undefined =>
  text && text.length > COMMAND_CHARACTERS ? undefined : label(text, COMMAND_CHARACTERS);

export const runEntry = (card: Card, now: number, detail: Detail, withAgent = false): RunEntry => ({
  id: inertText(card.id, 64),
  health: card.health,
  status: card.status === "running" ? undefined : label(card.status, 16),
  done: card.done ?? undefined,
  needsYou: card.needsYou || undefined,
  stopping: card.stopping || undefined,
  ...(detail !== "bare" && {
    agent: withAgent ? label(card.agent) : undefined,
    kind: label(card.kind),
    title: quoted(card.title, detail),
    progress: quoted(card.progress, detail),
    question: quoted(card.question, detail),
    outcome: sentence(card.outcome, TEXT_CHARACTERS[detail]),
    started: card.endedAt === null ? when(card.startedAt, now) : undefined,
    ended: when(card.endedAt, now),
  }),
  ...(detail === "full" && card.health !== "ended" && { report: sentence(card.report, 800) }),
});

/** `cards` come most urgent first, so whatever is cut, the worst run stays. */
export const agentEntry = (agent: AgentStatus, cards: ReadonlyArray<Card>, now: number, detail: Detail): AgentEntry => {
  const { connectivity, admission } = agent;
  const runs = cards.slice(0, RUNS_SHOWN[detail]).map((card) => runEntry(card, now, detail));
  return {
    name: inertText(agent.name, 64),
    canWork: connectivity.canWork,
    admission: admission.action,
    ...(detail !== "bare" && {
      reason: admission.action === "start" ? undefined : sentence(admission.reason, TEXT_CHARACTERS[detail]),
      position: admission.position ?? undefined,
      state: label(connectivity.state),
      message: connectivity.canWork ? undefined : sentence(connectivity.message, 2 * TEXT_CHARACTERS[detail]),
      remedy: command(connectivity.remedy),
      busy: agent.busy,
      queued: agent.queued || undefined,
      repository: label(agent.repository, 140),
      direction: quoted(agent.direction, detail),
    }),
    ...(detail === "full" && {
      hasSession: agent.hasSession,
      engine: label(agent.engine),
      role: label(agent.role),
      lead: label(agent.lead),
      node: label(connectivity.node),
      runnerVersion: label(connectivity.runnerVersion),
      lastSeen: when(connectivity.lastSeenAt, now),
    }),
    runs: runs.length > 0 ? runs : undefined,
    moreRuns: cards.length - runs.length || undefined,
  };
};

export const markEntry = (mark: Mark | StoredMark, now: number, detail: Detail): MarkEntry => ({
  agent: label(mark.agent),
  message: inertSentence(mark.message, TEXT_CHARACTERS[detail]),
  ...(detail !== "bare" && "since" in mark && { since: ago(mark.since, now), remedy: command(mark.remedy) }),
});
