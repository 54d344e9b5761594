/** What must hold of every status that a hub gives. */
import type { Status } from "@runwarden/protocol";
import { settings } from "./cast.ts";
import { hiddenUntil, mayBeDead, recoveryMs } from "./ledger.ts";
import type { Stage } from "./stage.ts";
import { awaits, type StoredRun, waitsForPeer } from "./stored-run.ts";

const mayBeStalled = ({ ledger }: Stage, run: StoredRun, now: number): boolean => {
  if (mayBeDead(ledger, run, now)) return true;
  // A park's deadline is a promise, which a runner that is cut off does not keep.
  if (run.facts.waitingReason && now < hiddenUntil(ledger, run) + recoveryMs) return true;
  // An outcome that was not confirmed leaves its waiter waiting until a person decides.
  return [...ledger.stored("messages").values()].some(
    ({ outcomeOf, state }) => state !== "queued" && outcomeOf !== undefined && awaits(run, outcomeOf),
  );
};

/** `watchedMs` is the time since the last status, if a hub gave that too. */
export const checkStatus = (stage: Stage, { now, runs, marks }: Status, watchedMs: number): void => {
  const { world, ledger } = stage;
  for (const card of runs) {
    const run = ledger.stored("runs").get(card.id);
    if (!run || card.health === "ended") continue;
    if (card.health === "stalled" && !mayBeStalled(stage, run, now)) {
      world.violate("no live run is called stalled", `${run.id}: ${JSON.stringify(run.facts)}`);
    }
    const death = ledger.deaths.get(run.id);
    if (!death || waitsForPeer(run)) continue;
    const marked = card.needsYou || marks.some(({ subject }) => subject.id === run.id);
    const unseenUntil = death.needsRunner ? hiddenUntil(ledger, run) : (ledger.hiddenUntil.get("hub") ?? 0);
    if (now - watchedMs > unseenUntil) death.watchedMs += watchedMs;
    if (!marked && death.watchedMs > death.boundMs + 2 * settings.timings.sweepEveryMs) {
      const detail = `${run.id} is ${card.health} with no mark, ${death.watchedMs} ms after ${death.how}.`;
      world.violate("every dead run is flagged within its bound", detail);
    }
  }
};
