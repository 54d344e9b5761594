/** What must hold of every step of recovery: when the hub stores it, and when an engine is given its prompt. */
import { runHealth } from "@runwarden/run-health/plain";
import { policy, type Role, roles } from "./cast.ts";
import { type Ledger, mayBeDead, outagesDuring } from "./ledger.ts";
import { runnerOf, type StoredRun } from "./stored-run.ts";
import type { World } from "./world.ts";

const mostEpisodes = 3;
const stepId = /^m-(nudge|interrupt|restart|resume)-/;

export const isRecovered = (agent: string | null | undefined): boolean =>
  roles.some((role: Role) => role.agent === agent && role.recover);

/** Why the run should have been left alone, by what the hub knew and by what was really so. */
const whyUntouchable = (world: World, ledger: Ledger, before: StoredRun, step: string): string | undefined => {
  if (!isRecovered(before.agent)) return "its owner gave no leave";
  if (step === "resume") {
    const stopped = (ledger.stoppedAt.get(runnerOf(before) ?? "") ?? 0) >= before.createdAt;
    return stopped || outagesDuring(ledger, before).length > 0 ? undefined : "its runner never stopped";
  }
  if (before.facts.waitingReason) return `it waited for ${before.facts.waitingReason}`;
  if (runHealth(before.facts, world.now(), policy).health === "unknown") return "its health was unknown";
  const looped = (ledger.loopedAt.get(before.agent ?? "") ?? 0) >= before.createdAt;
  return looped || mayBeDead(ledger, before, world.now()) ? undefined : "it was healthy";
};

export const checkStoredStep = (world: World, ledger: Ledger, before: StoredRun | undefined, run: StoredRun): void => {
  const { last, episodes = 0 } = run.recovery ?? {};
  if (!before || !last || JSON.stringify(last) === JSON.stringify(before.recovery?.last)) return;
  const step = `${last.step} in episode ${episodes} of ${run.id}`;
  world.note("store", `takes the step ${step}`);
  if (episodes > mostEpisodes || ledger.steps.has(step)) world.violate("recovery is bounded", `It took ${step}.`);
  ledger.steps.add(step);
  // Its death has been noticed, and it may live again.
  ledger.deaths.delete(run.id);
  const why = whyUntouchable(world, ledger, before, last.step);
  if (why) world.violate("recovery leaves other runs alone", `It took ${step}, though ${why}.`);
};

export const checkWrittenStep = (world: World, ledger: Ledger, id: string): void => {
  if (stepId.test(id) && ledger.written.has(id)) world.violate("no step is taken twice", `${id} was written again.`);
};
