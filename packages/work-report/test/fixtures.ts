import { applyRunEvent } from "@runwarden/run-health/plain";

export const NOW = Date.UTC(2026, 0, 15, 12);
export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;

export const fold = (events, from = undefined) => events.reduce(applyRunEvent, from);

export const working = { id: "r-1", status: "running", startedAt: NOW - 20 * MINUTE, lastAliveAt: NOW - 5 * SECOND };
export const stalled = { id: "r-2", status: "running", startedAt: NOW - 40 * MINUTE };

export const agent = (name, more = {}) => ({
  name,
  id: `id-${name}`,
  engine: "codex",
  lead: "lead",
  role: "coder",
  repository: "acme/app",
  connectivity: {
    requiresRunner: true,
    state: "attached",
    canWork: true,
    node: "laptop",
    runnerVersion: "0.1.0",
    lastSeenAt: NOW - 3 * SECOND,
    message: "Connected.",
    remedy: null,
  },
  admission: { action: "start", reason: "The agent is free.", position: null },
  hasSession: false,
  busy: false,
  queued: 0,
  direction: null,
  ...more,
});

export const offline = (name) =>
  agent(name, {
    connectivity: {
      ...agent(name).connectivity,
      state: "runner-offline",
      canWork: false,
      message: "The runner on laptop is offline.",
      remedy: "runwarden runner --hub URL",
    },
    admission: { action: "refuse", reason: "Its runner is offline.", position: null },
  });

export const stored = (mark, since) => ({
  ...mark,
  remedy: `rw ${mark.action} ${mark.subject.id}`,
  since,
  dismissedAt: null,
});
