/** Adding, changing and removing agents. */
import type { Input, Output } from "@runwarden/protocol";
import { type LeadVerdict, leadVerdict } from "@runwarden/subordinate-connectivity/plain";
import * as Effect from "effect/Effect";
import { canSee, findAgent, requireOwner } from "../agents/access.ts";
import { askingTools, roleTools } from "../agents/catalogue.ts";
import { leadWithoutTools } from "../agents/permissions.ts";
import { standingOf } from "../agents/standing.ts";
import { type Step, type Steps, scanDocuments, type Tx, transact } from "../kernel/transaction.ts";
import type { Agent } from "../ports/documents.ts";
import { fail } from "../ports/failures.ts";
import type { Principal } from "../ports/principal.ts";
import { owner } from "../ports/principal.ts";
import { adoptOfferedToken } from "../runners/offers.ts";
import { onAgent, startNext } from "../work/commit.ts";
import { failOrphan } from "../work/delivery.ts";

const objections: Record<Exclude<LeadVerdict, "ok">, string> = {
  self: "An agent cannot lead itself.",
  unknown_lead: "That lead does not exist. Add it first.",
  already_led: "This agent already has another lead. Clear that one first.",
  cycle: "That lead is already below this agent, which would make a cycle.",
};

type AgentSettings = Input<"putAgent">;

const changed = <A>(next: A | null | undefined, current: A | undefined): A | undefined =>
  next === undefined ? current : (next ?? undefined);

const applySettings = (agent: Agent, input: AgentSettings): Agent => {
  const engine = input.engine ?? agent.engine;
  const pin = engine === "none" ? undefined : changed(input.pin, agent.pin);
  const runners = [...agent.runners, input.runner, pin].filter((name) => name !== undefined);
  return {
    ...agent,
    engine,
    pin,
    runners: engine === "none" ? [] : [...new Set(runners)],
    lead: changed(input.lead, agent.lead),
    mayAsk: input.mayAsk ?? agent.mayAsk,
    recover: input.recover ?? agent.recover,
    role: input.role ?? agent.role,
    declared: [
      ...new Set([
        ...agent.declared,
        ...(input.role ? roleTools[input.role] : []),
        ...(input.mayAsk?.length ? askingTools : []),
      ]),
    ],
    repository: changed(input.repository, agent.repository),
    deliveryHint: changed(input.deliveryHint, agent.deliveryHint),
    ownerDirection: changed(input.direction, agent.ownerDirection),
    budget: changed(input.budget, agent.budget),
  };
};

/** A runner may add an agent of its own, but give it no place in the graph and no tools, and take over no other. */
const isRunnersOwn = (principal: Principal, known: Agent | undefined, input: AgentSettings): boolean => {
  const { agent: _agent, engine, runner, ...rest } = input;
  return (
    principal.kind === "runner" &&
    (runner ?? principal.name) === principal.name &&
    engine !== "none" &&
    Object.keys(rest).length === 0 &&
    (known === undefined || canSee(principal, known))
  );
};

const newAgent = Effect.fnUntraced(function* (
  tx: Tx,
  principal: Principal,
  name: string,
  engine: string,
): Steps<Agent> {
  const addedBy = principal.kind === "runner" ? principal.name : undefined;
  const [newest] = addedBy
    ? yield* scanDocuments(tx, "runs", "byAgent", { match: name, descending: true, limit: 1 })
    : [];
  if (newest && !newest.agentSerial && newest.runner === undefined) {
    return yield* fail(
      "forbidden",
      `The owner's runs report under the name ${name}, so only the owner may add that agent.`,
    );
  }
  const id = `a-${tx.hub.secrets.random(4)}`;
  return { id, serial: id, addedBy, name, engine, runners: [], declared: [], disabled: [], consents: [] };
});

/** Resolves to the lead. Reading the chain of leads in the transaction keeps two changes from closing a cycle. */
const checkLead = Effect.fnUntraced(function* (tx: Tx, agent: Agent, query: string): Steps<Agent> {
  const refusal = (why: string): Step<never> => fail("refused", `${query} cannot lead ${agent.name}. ${why}`);
  if (query === agent.name) return yield* refusal(objections.self);
  const lead = yield* Effect.catchTag(findAgent(tx, owner, query), "NotFound", ({ message }) =>
    refusal(`${objections.unknown_lead} ${message}`),
  );
  const chain = new Map([[agent.name, agent]]);
  for (let above: Agent | undefined = lead; above && !chain.has(above.name); ) {
    chain.set(above.name, above);
    above = above.lead === undefined ? undefined : yield* tx.get("agents", above.lead);
  }
  const graph = [...chain.values()].map((each) => ({ id: each.name, lead: each.lead }));
  const verdict = leadVerdict(graph, agent.name, lead.name);
  return verdict === "ok" ? lead : yield* refusal(objections[verdict]);
});

/** With an engine, a name that no agent has exactly is a new agent's. */
const agentToChange = (tx: Tx, principal: Principal, { agent, engine }: AgentSettings): Step<Agent | undefined> =>
  engine !== undefined || principal.kind !== "owner"
    ? tx.get("agents", agent)
    : Effect.catchTag(findAgent(tx, principal, agent), "NotFound", ({ message }) =>
        Effect.fail(fail("not-found", `${message} A new one needs an engine.`)),
      );

export const storeAgent = Effect.fnUntraced(function* (
  tx: Tx,
  principal: Principal,
  input: AgentSettings,
): Steps<Output<"putAgent">> {
  const known = yield* agentToChange(tx, principal, input);
  if (!isRunnersOwn(principal, known, input)) yield* requireOwner(principal, "make that change to an agent");
  const engine = input.engine ?? known?.engine;
  if (engine === undefined)
    return yield* fail("not-found", `There is no agent ${input.agent}. A new one needs an engine.`);
  const before = known ?? (yield* newAgent(tx, principal, input.agent, engine));
  const lead = input.lead ? yield* checkLead(tx, before, input.lead) : undefined;
  const peers = input.mayAsk && (yield* Effect.forEach(input.mayAsk, (peer) => findAgent(tx, principal, peer)));
  const mayAsk = peers && [...new Set(peers.map(({ name }) => name))];
  if (mayAsk?.includes(before.name)) return yield* fail("refused", "An agent cannot ask itself.");
  const settings = { ...input, lead: lead?.name ?? input.lead, mayAsk };
  const agent =
    principal.kind === "runner"
      ? applySettings(before, { ...settings, runner: principal.name })
      : applySettings({ ...before, addedBy: undefined }, settings);
  if (engine !== "none" && agent.runners.length === 0) {
    return yield* fail("invalid", `An agent with engine ${engine} needs a runner. Name one, or use engine none.`);
  }
  tx.put("agents", agent.name, agent);
  const { runner, offer } = yield* standingOf(tx, agent);
  if (runner && offer) yield* adoptOfferedToken(tx, runner.name, offer);
  yield* startNext(tx, agent.name);
  const gap = lead && leadWithoutTools(tx.hub, lead);
  const warning = gap ? ` ${gap.message} To give them: ${gap.command}` : "";
  return { message: `${known ? "Changed" : "Added"} agent ${agent.name}.${warning}` };
});

export const putAgent = Effect.fn("putAgent")(function* (principal: Principal, input: AgentSettings) {
  return yield* transact((tx) => storeAgent(tx, principal, input));
});

const deleteAgent = Effect.fnUntraced(function* (tx: Tx, { name }: Agent): Steps<Output<"removeAgent">> {
  const runs = yield* scanDocuments(tx, "runs", "openByAgent", { match: name });
  const open = runs.find(({ place }) => place.type !== "unclaimed");
  if (open)
    return yield* fail(
      "refused",
      `${name} has open runs. End them first: ${tx.hub.settings.command} cancel ${open.id}`,
    );
  for (const other of yield* scanDocuments(tx, "agents", "all")) {
    if (other.lead !== name && !other.mayAsk?.includes(name)) continue;
    const mayAsk = other.mayAsk?.filter((peer) => peer !== name);
    tx.put("agents", other.name, { ...other, mayAsk, lead: other.lead === name ? undefined : other.lead });
  }
  for (const message of yield* scanDocuments(tx, "messages", "inbox", { match: name })) {
    if (message.state === "queued") yield* failOrphan(tx, message);
  }
  for (const { key, document } of yield* tx.scan("tokens", "byName", { match: name })) {
    if (document.kind === "agent") tx.delete("tokens", key);
  }
  yield* onAgent(tx, name, { type: "forget-agent" });
  for (const collection of ["agents", "claims", "usage"] as const) tx.delete(collection, name);
  return { message: `Removed agent ${name}.` };
});

export const removeAgent = Effect.fn("removeAgent")(function* (principal: Principal, input: Input<"removeAgent">) {
  return yield* transact(
    Effect.fnUntraced(function* (tx) {
      const exact = yield* tx.get("agents", input.agent);
      const isRunnersOwn = principal.kind === "runner" && exact !== undefined && canSee(principal, exact);
      if (!isRunnersOwn) yield* requireOwner(principal, "remove that agent");
      return yield* deleteAgent(tx, yield* findAgent(tx, principal, input.agent));
    }),
  );
});
