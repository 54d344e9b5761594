/** What the whole page shares. `change` is the only way to alter it. */
import type { Status } from "@runwarden/protocol";
import type { VNode } from "preact";
import { answerWithinMs } from "./api.ts";

export type Agent = Status["agents"][number];
export type Card = Status["runs"][number];
export type Mark = Status["marks"][number];

export const tabs = ["now", "history", "messages", "filings"] as const;
export type Tab = (typeof tabs)[number];

export interface State {
  readonly signedIn: boolean;
  readonly signInFault?: string;
  readonly status?: Status;
  /** When `status` arrived, on this machine's clock. */
  readonly heardAt: number;
  /** The last request for status failed. */
  readonly failed: boolean;
  readonly tab: Tab;
  readonly openRun?: string;
  readonly filter: string;
  /** The subjects of actions that are under way. */
  readonly acting: ReadonlyArray<string>;
  /** Draws the dialog that asks before an action. */
  readonly confirmation?: () => VNode;
  readonly notice?: { readonly text: string; readonly failed: boolean };
}

export let state: State = { signedIn: true, heardAt: Date.now(), failed: false, tab: "now", filter: "", acting: [] };

export const changes = new EventTarget();

export const change = (part: Partial<State>): void => {
  state = { ...state, ...part };
  changes.dispatchEvent(new Event("change"));
};

/** Age counts too: after a sleep, the old verdicts are on screen before any request has had time to fail. */
export const isLost = (): boolean => state.failed || Date.now() - state.heardAt > 2 * answerWithinMs;

/** The hub's clock, which ages are measured on, since this machine's may differ. */
export const hubNow = (): number => (state.status?.now ?? state.heardAt) + Date.now() - state.heardAt;
