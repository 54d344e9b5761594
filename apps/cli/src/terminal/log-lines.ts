/** What a run said and did, for a person. Bare signs of life are left out. */
import type { RunEvent } from "@runwarden/run-health/plain";
import { localTime } from "../command-line/since.ts";
import { behindBar } from "./foreign-text.ts";
import type { Line, Span } from "./output.ts";

interface Entry {
  readonly what: Span;
  /** Not ours, so it goes behind a bar. */
  readonly words?: string | undefined;
}

type Events = { readonly [Event in RunEvent as Event["type"]]: Event };

const entries: { readonly [Type in keyof Events]: (event: Events[Type]) => Entry | null } = {
  queued: () => ({ what: "queued" }),
  started: () => ({ what: "started" }),
  heartbeat: () => null,
  activity: () => null,
  probe: () => null,
  peer: () => null,
  instruction: ({ n }) => ({ what: `instruction ${n}` }),
  said: ({ text }) => ({ what: "said", words: text }),
  operation_started: ({ name, detail }) => ({ what: ["cyan", `${name} began`], words: detail }),
  operation_ended: ({ name = "an operation", failed, exitCode, detail }) => {
    const code = exitCode === undefined ? "" : `, exit code ${exitCode}`;
    return failed ? { what: ["red", `${name} failed${code}`], words: detail } : { what: `${name} ended${code}` };
  },
  parked: ({ reason, peer, until, detail }) => ({
    what: ["yellow", `waiting (${peer ? `run ${peer}` : reason})${until ? ` until ${localTime(until)}` : ""}`],
    words: detail,
  }),
  resumed: () => ({ what: "resumed" }),
  answered: ({ decision, text, by = "the owner" }) => {
    const allowed = text === undefined ? "allowed" : "answered";
    return { what: `${decision === "deny" ? "denied" : allowed} by ${by}`, words: text };
  },
  processes: ({ state }) => ({ what: `its processes: ${state}` }),
  recovery: ({ step, why }) => ({ what: ["yellow", `recovery: ${step}`], words: why }),
  observer_gap: ({ from }) => ({ what: `was not watched since ${localTime(from)}` }),
  clock_set_back: ({ from }) => ({ what: `the clock was set back from ${localTime(from)}` }),
  cancel_requested: () => ({ what: "a cancel was asked for" }),
  ended: ({ status, inferred, outcome }) => ({
    what: ["bold", `${status}${inferred ? " (inferred)" : ""}`],
    words: outcome,
  }),
};

const entryFor = <Type extends keyof Events>(type: Type, event: Events[Type]): Entry | null => entries[type](event);

export const logLines = (event: RunEvent): Array<Line> => {
  const entry = entryFor(event.type, event);
  if (!entry) return [];
  return [[["dim", localTime(event.at)], "  ", entry.what], ...(entry.words ? behindBar(entry.words, 2) : [])];
};
