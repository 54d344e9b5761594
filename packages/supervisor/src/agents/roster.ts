/** Adding, changing and removing agents. */
import type { Input, Output } from "@runwarden/protocol";
import { type LeadVerdict, leadVerdict } from "@runwarden/subordinate-connectivity/plain";
import * as Effect from "effect/Effect";
import { canSee, requireOwner, requireVoice } from "../access.ts";
import { fail } from "../failures.ts";
import { closeMessage } from "../messages/receipts.ts";
import type { Principal } from "../principal.ts";
import { adoptOfferedToken } from "../runners/offers.ts";
import { advanceQueue } from "../runs/claim.ts";
import type { Agent } from "../store/documents.ts";
import { type Step, scanDocuments, type Tx, transact, type UseCase } from "../store/transaction.ts";
import { roleTools } from "../tools/catalogue.ts";
import { leadWithoutTools } from "../tools/policy.ts";
import { standingOf } from "./standing.ts";
import { addUsage } from "./usage.ts";

const objections: Record<Exclude<LeadVerdict, "ok">, string> = {
  self: "An agent cannot lead itself.",
  unknown_lead: "That lead does not exist. Add it first.",
  already_led: "This agent already has another lead. Clear that one first.",
  cycle: "That lead is already below this agent, which would make a cycle.",
};

type Settings = Input<"putAgent">;

const changed = <A>(next: A | null | undefined, current: A | undefined): A | undefined =>
  next === undefined ? current : (next ?? undefined);

const applySettings = (agent: Agent, input: Settings): Agent => {
  const engine = input.engine ?? agent.engine;
  const pin = engine === "none" ? undefined : changed(input.pin, agent.pin);
  const runners = [...agent.runners, input.runner, pin].filter((name) => name !== undefined);
  return {
    ...agent,
    engine,
    pin,
    runners: engine === "none" ? [] : [...new Set(runners)],
    lead: changed(input.lead, agent.lead),
    role: input.role ?? agent.role,
    declared: [...new Set([...agent.declared, ...(input.role ? roleTools[input.role] : [])])],
    repository: changed(input.repository, agent.repository),
    deliveryHint: changed(input.deliveryHint, agent.deliveryHint),
    ownerDirection: changed(input.direction, agent.ownerDirection),
    budget: changed(input.budget, agent.budget),
  };
};

/** A runner may add an agent of its own, but give it no place in the graph and no tools, and take over no other. */
const isRunnersOwn = (principal: Principal, known: Agent | undefined, input: Settings): boolean => {
  const { agent: _agent, engine, runner, ...rest } = input;
  return (
    principal.kind === "runner" &&
    (runner ?? principal.name) === principal.name &&
    engine !== "none" &&
    Object.keys(rest).length === 0 &&
    (known === undefined || canSee(principal, known))
  );
};

const checkLead = (tx: Tx, name: string, lead: string): Step<void> =>
  Effect.gen(function* () {
    // Reading the chain of leads in the transaction keeps two concurrent changes from closing a cycle.
    const chain = new Map<string, Agent>();
    for (let above = yield* tx.get("agents", lead); above && !chain.has(above.name); ) {
      chain.set(above.name, above);
      above = above.lead === undefined ? undefined : yield* tx.get("agents", above.lead);
    }
    const self = yield* tx.get("agents", name);
    const graph = [...chain.values(), ...(self ? [self] : [])].map((agent) => ({ id: agent.name, lead: agent.lead }));
    const verdict = leadVerdict(graph, name, lead);
    if (verdict !== "ok") return yield* fail("refused", `${lead} cannot lead ${name}. ${objections[verdict]}`);
  });

export const putAgent = (principal: Principal, input: Settings): UseCase<Output<"putAgent">> =>
  transact(
    Effect.fnUntraced(function* (tx) {
      const name = input.agent;
      const known = yield* tx.get("agents", name);
      if (!isRunnersOwn(principal, known, input)) yield* requireOwner(principal, "make that change to an agent");
      const engine = input.engine ?? known?.engine;
      if (engine === undefined)
        return yield* fail("not-found", `There is no agent ${name}. A new one needs an engine.`);
      if (input.lead) yield* checkLead(tx, name, input.lead);
      const id = `a-${tx.hub.secrets.random(4)}`;
      const agent = applySettings(
        known ?? { id, name, engine, runners: [], declared: [], disabled: [], consents: [] },
        {
          ...input,
          runner: principal.kind === "runner" ? principal.name : input.runner,
        },
      );
      if (engine !== "none" && agent.runners.length === 0) {
        return yield* fail("invalid", `An agent with engine ${engine} needs a runner. Name one, or use engine none.`);
      }
      tx.put("agents", name, agent);
      const { runner, offer } = yield* standingOf(tx, agent);
      if (runner && offer) yield* adoptOfferedToken(tx, runner.name, offer);
      yield* advanceQueue(tx, name);
      const lead = input.lead ? yield* tx.get("agents", input.lead) : undefined;
      const gap = lead && leadWithoutTools(tx.hub, lead);
      const warning = gap ? ` ${gap.message} To give them: ${gap.command}` : "";
      return { message: `${known ? "Changed" : "Added"} agent ${name}.${warning}` };
    }),
  );

export const removeAgent = (principal: Principal, input: Input<"removeAgent">): UseCase<Output<"removeAgent">> =>
  transact(
    Effect.fnUntraced(function* (tx) {
      const agent = yield* tx.get("agents", input.agent);
      if (!(agent && principal.kind === "runner" && canSee(principal, agent))) {
        yield* requireOwner(principal, "remove that agent");
      }
      if (!agent) return yield* fail("not-found", "No agent has that name. Removing one takes its exact name.");
      const { name } = agent;
      const { claim, driver } = yield* standingOf(tx, agent);
      const open = driver?.id ?? claim.queue[0];
      if (open) {
        return yield* fail(
          "refused",
          `${name} has open runs. End them first: ${tx.hub.settings.command} cancel ${open}`,
        );
      }
      for (const { name: led } of yield* scanDocuments(tx.hub, "agents", "byLead", { match: name })) {
        const subordinate = yield* tx.get("agents", led);
        if (subordinate) tx.put("agents", led, { ...subordinate, lead: undefined });
      }
      for (const { id } of yield* scanDocuments(tx.hub, "messages", "inbox", { match: name })) {
        const message = yield* tx.get("messages", id);
        if (message?.state === "queued") yield* closeMessage(tx, message, "failed", "Its recipient was removed.");
      }
      for (const { key, document } of yield* tx.hub.store.scan("tokens", "byName", { match: name })) {
        if (document.kind === "agent" && (yield* tx.get("tokens", key))) tx.delete("tokens", key);
      }
      for (const collection of ["agents", "claims", "usage"] as const) tx.delete(collection, name);
      return { message: `Removed agent ${name}.` };
    }),
  );

export const recordUsage = (tx: Tx, { agent, ...usage }: Input<"reportUsage">): Step<void> =>
  Effect.map(tx.get("usage", agent), (known) =>
    tx.put("usage", agent, { agent, window: addUsage(known?.window, usage, tx.now) }),
  );

export const reportUsage = (principal: Principal, input: Input<"reportUsage">): UseCase<Output<"reportUsage">> =>
  transact(
    Effect.fnUntraced(function* (tx) {
      yield* requireVoice(tx, principal, input.agent);
      if (!(yield* tx.get("agents", input.agent))) return yield* fail("not-found", `There is no agent ${input.agent}.`);
      yield* recordUsage(tx, input);
      return { message: `Recorded usage of ${input.agent}.` };
    }),
    `agent:${input.agent}`,
  );
