/** What must hold after every commit. */
import { isOpen } from "@runwarden/run-health/plain";
import type { Change, Documents } from "@runwarden/supervisor";
import { bystander } from "./cast.ts";
import { hiddenUntil, type Ledger, mayBeDead, recoveryMs } from "./ledger.ts";
import { checkStoredStep } from "./recovery-checks.ts";
import { needsClaim, waitsForPeer } from "./stored-run.ts";
import type { World } from "./world.ts";

const mayBeGivenUp = (world: World, ledger: Ledger, run: Documents["runs"]): boolean => {
  const before = ledger.stored("runs").get(run.id);
  if (before && waitsForPeer(before) && run.facts.outcome?.includes("was dropped")) return true;
  if (mayBeDead(ledger, run, world.now()) || run.facts.outcome?.includes("unstick")) return true;
  const swept = !run.facts.outcome;
  return swept && world.now() < hiddenUntil(ledger, run) + recoveryMs;
};

const checkRun = (world: World, ledger: Ledger, run: Documents["runs"]): void => {
  const { id, facts, kind, agent } = run;
  if (agent === bystander) world.violate("work goes to the agent that was named", `${id} was given to ${agent}.`);
  checkStoredStep(world, ledger, ledger.stored("runs").get(id), run);
  const before = ledger.stored("runs").get(id)?.facts;
  if (before?.status === facts.status && !before.inferred === !facts.inferred) return;
  const how = `${facts.status}${facts.inferred ? " (inferred)" : ""}`;
  world.note("store", `run ${id}${agent ? ` of ${agent}` : ""} is ${how} ${facts.outcome ?? ""}`);
  if (before && !isOpen(before.status) && !before.inferred) {
    world.violate("nothing acknowledged is lost", `The reported ending of ${id} was overwritten with ${how}.`);
  }
  if (facts.inferred && before?.status === "running" && !mayBeGivenUp(world, ledger, run)) {
    world.violate("no live run is called stalled", `${id} was given up while it worked: ${facts.outcome}`);
  }
  if (facts.status !== "completed" || !agent) return;
  const turn = facts.outcome?.split(/\s/).at(-1) ?? "";
  const caveat = facts.outcome?.includes("may never have received");
  if (ledger.turns.get(turn) !== "completed" || (kind === "delegation" && !ledger.consumed.has(id) && !caveat)) {
    world.violate("endings and receipts are true", `${id} is called completed, and its engine did not complete it.`);
  }
  if (run.work?.done === "verified" && !ledger.checked.has(turn)) {
    world.violate("endings and receipts are true", `${id} is called verified, and no check passed after ${turn}.`);
  }
};

const checkMessage = (world: World, ledger: Ledger, { id, to, state }: Documents["messages"]): void => {
  if (to === bystander) world.violate("work goes to the agent that was named", `${id} was sent to ${to}.`);
  const before = ledger.stored("messages").get(id)?.state;
  if (before === state) return;
  world.note("store", `message ${id} to ${to} is ${state}`);
  if (before === "consumed") world.violate("nothing acknowledged is lost", `${id} went from consumed to ${state}.`);
  if (state === "consumed" && !ledger.consumed.has(id)) {
    world.violate("endings and receipts are true", `${id} is called consumed, and no model has read it.`);
  }
};

const checkClaims = (world: World, ledger: Ledger): void => {
  for (const run of ledger.stored("runs").values()) {
    const { id, agent, facts } = run;
    if (!needsClaim(run) || agent === undefined || !isOpen(facts.status)) continue;
    const claim = ledger.stored("claims").get(agent);
    if (claim?.run === id || (facts.status === "queued" && claim?.queue.includes(id))) continue;
    world.violate("one claim per agent", `${id} is ${facts.status}, and the claim of ${agent} is ${claim?.run}'s.`);
  }
};

export const checkCommit = (world: World, ledger: Ledger, changes: ReadonlyArray<Change>): void => {
  for (const change of changes) {
    if (change.op === "put" && change.collection === "runs") checkRun(world, ledger, change.document);
    if (change.op === "put" && change.collection === "messages") checkMessage(world, ledger, change.document);
    ledger.mirror(change);
  }
  if (changes.some(({ collection }) => collection === "runs" || collection === "claims")) checkClaims(world, ledger);
};
