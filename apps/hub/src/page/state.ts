/** Everything that the page shows. `change` is the only way to alter it. */
import type { Output, Status } from "@runwarden/protocol";
import { answerWithinMs } from "./api.ts";

export type Agent = Status["agents"][number];
export type Card = Status["runs"][number];
export type Mark = Status["marks"][number];
export type Stretch = Output<"getRunTimeline">["stretches"][number];

export interface Timeline {
  readonly stretches: ReadonlyArray<Stretch>;
  /** The card's reason, and the hub's time, when it was read. */
  readonly reason: string;
  readonly readAt: number;
}

export interface State {
  readonly signedIn: boolean;
  readonly signInFault?: string;
  readonly status?: Status;
  /** When `status` arrived, on this machine's clock. */
  readonly heardAt: number;
  /** The last request for status failed. */
  readonly failed: boolean;
  readonly filter: string;
  /** How many entries of a list were asked for beyond its first page. */
  readonly extra: Readonly<Record<string, number>>;
  readonly timelines: ReadonlyMap<string, Timeline>;
  readonly openRun?: string;
  readonly detail?: Output<"getRun">;
  readonly detailFault?: string;
  /** The subjects of actions that are under way. */
  readonly acting: ReadonlyArray<string>;
  readonly notice?: { readonly text: string; readonly failed: boolean };
}

export let state: State = {
  signedIn: true,
  heardAt: Date.now(),
  failed: false,
  filter: "",
  extra: {},
  timelines: new Map(),
  acting: [],
};

export const changes = new EventTarget();

export const change = (part: Partial<State>): void => {
  state = { ...state, ...part };
  changes.dispatchEvent(new Event("change"));
};

/** Age counts too: after a sleep, the old verdicts are on screen before any request has had time to fail. */
export const isLost = (): boolean => state.failed || Date.now() - state.heardAt > 2 * answerWithinMs;

/** The hub's clock, which ages are measured on, since this machine's may differ. */
export const hubNow = (): number => (state.status?.now ?? state.heardAt) + Date.now() - state.heardAt;
