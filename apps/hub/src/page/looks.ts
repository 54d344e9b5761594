/** A word and a shape for every state, so that none is told by colour alone. */
import type { Card } from "./state.ts";

const ring = "M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5";

/** `rank` sorts them, the most pressing first. `path` is drawn on a 16 by 16 grid. */
export const looks = {
  stalled: { word: "Stalled", rank: 0, path: "M8 2 1.5 13.5h13zM8 6.5v3.2m0 1.8v.1" },
  attention: { word: "Needs you", rank: 1, path: "M3.5 14.5v-12h9l-2 3.25 2 3.25h-9" },
  unknown: { word: "Unknown", rank: 2, path: `${ring}M6.2 6.4a1.8 1.8 0 1 1 1.8 1.9v.7m0 2.2v.1` },
  blocked: { word: "Blocked", rank: 3, path: `${ring}M5 8h6` },
  offline: { word: "Offline", rank: 3, path: `${ring}M3.6 12.4l8.8-8.8` },
  waiting: { word: "Waiting", rank: 4, path: `${ring}M8 4.75V8l2.2 1.5` },
  working: { word: "Working", rank: 4, path: "M1.5 8.5h3l2-5.5 3 10 2-4.5h3" },
  ready: { word: "Ready", rank: 5, path: `${ring}M5.3 8.2l1.9 1.9 3.5-3.9` },
  completed: { word: "Completed", rank: 6, path: "m3 8.5 3.3 3.3L13 4.5" },
  failed: { word: "Failed", rank: 6, path: "m4 4 8 8m0-8-8 8" },
  cancelled: { word: "Cancelled", rank: 6, path: "M4 4h8v8H4z" },
  interrupted: { word: "Interrupted", rank: 6, path: "M1.5 8h4m5 0h4M9.2 4 6.8 12" },
} as const;

export type Look = keyof typeof looks;

const endings: ReadonlyArray<Look> = ["completed", "failed", "cancelled"];

export const lookOf = (card: Card): Look =>
  card.health === "ended" ? (endings.find((ending) => ending === card.status) ?? "interrupted") : card.health;
