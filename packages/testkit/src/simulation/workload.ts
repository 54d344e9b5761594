/** What clients ask for during the storm. Each writes down what it was promised. */
import type { ReportedEvent } from "@runwarden/protocol/internal";
import { isOpen } from "@runwarden/run-health/plain";
import { type Failure, owner, type Principal } from "@runwarden/supervisor";
import * as Effect from "effect/Effect";
import { bystander, policy, type Role, roles, second } from "./cast.ts";
import type { Stage } from "./stage.ts";
import { stormMs } from "./world.ts";

type Client = (stage: Stage) => Effect.Effect<unknown, Failure>;

/** A used key gives the same run or message for the same text, and is refused for another. */
const reuseKey = Effect.fnUntraced(function* (
  { world, ledger }: Stage,
  agent: string,
  first: string,
  repeat: (text?: string) => Effect.Effect<string, Failure>,
): Effect.fn.Return<void, Failure> {
  if (!world.dice.chance(0.3)) return;
  yield* Effect.sleep(world.dice.between(0, world.dice.pick([20, 30 * second])));
  const other = world.dice.chance(0.5);
  const got = yield* Effect.catch(repeat(other ? "something else" : undefined), ({ code }) => Effect.succeed(code));
  // A removed agent is not found, and a new one of its name has used no keys.
  if (ledger.removed.has(agent) && got !== first) return;
  const expected = other ? "refused" : first;
  if (got !== expected) world.violate("a key names one request", `The key of ${first} gave ${got}, not ${expected}.`);
});

export const delegate = Effect.fnUntraced(function* (
  stage: Stage,
  principal: Principal,
  agent: string,
  park: boolean,
): Effect.fn.Return<void, Failure> {
  const { world, ledger, insist } = stage;
  const key = world.dice.hex(4);
  const input = { agent, text: `task ${key}`, key, park };
  const { run, action } = yield* insist("delegate", principal, input);
  world.note("client", `delegated ${run} to ${agent}: ${action}${park ? ", and parks" : ""}`);
  ledger.promised.push(["runs", run]);
  if (principal.kind !== "owner") return;
  yield* reuseKey(stage, agent, run, (text = input.text) =>
    Effect.map(insist("delegate", principal, { ...input, text }), (again) => again.run),
  );
});

const sendSome: Client = Effect.fnUntraced(function* (stage) {
  const { world, ledger, insist } = stage;
  const { dice } = world;
  const to = dice.pick(roles).agent;
  for (let left = dice.between(1, 3); left > 0; left--) {
    const key = dice.hex(4);
    const input = {
      to,
      key,
      text: `note ${key}`,
      ...(dice.chance(0.1) && { via: "app-server" }),
      ...(dice.chance(0.1) && { expiresInMs: dice.between(1, 40) * second }),
    };
    const { id } = yield* insist("send", owner, input);
    world.note("client", `sent ${id} to ${to}`);
    ledger.promised.push(["messages", id]);
    stage.act(
      reuseKey(stage, to, id, (text = input.text) =>
        Effect.map(insist("send", owner, { ...input, text }), (again) => again.id),
      ),
    );
  }
});

const cancelOne: Client = ({ world, ledger, insist }) => {
  const open = [...ledger.stored("runs").values()].filter((run) => run.agent && isOpen(run.facts.status));
  const run = open[world.dice.between(0, open.length - 1)]?.id;
  if (run === undefined) return Effect.void;
  world.note("client", `cancels ${run}`);
  return insist("cancel", owner, { run });
};

/** A pipeline that reports for itself, and then ends, dies, or comes back after it was given up. */
const reportItself: Client = Effect.fnUntraced(function* ({ world, ledger, insist }) {
  const { dice } = world;
  const run = `job-${dice.hex(3)}`;
  let seq = 0;
  const tell = Effect.fnUntraced(function* (event: ReportedEvent["event"]) {
    const key = `${run}/job/${++seq}`;
    let isStored = false;
    world.after(policy.stalledAfterMs / 2, () => {
      if (!isStored) ledger.silentAt.set(run, world.now());
    });
    yield* insist("report", owner, { events: [{ run, source: "job", seq, event }] });
    isStored = true;
    if (event.type === "heartbeat") ledger.heartbeats.set(run, (ledger.heartbeats.get(run) ?? 0) + 1);
    else ledger.promised.push(["events", key]);
  });
  yield* tell({ type: "started" });
  for (let beats = dice.between(0, 8); beats > 0; beats--) {
    yield* Effect.andThen(Effect.sleep(dice.between(5, 30) * second), tell({ type: "heartbeat" }));
  }
  const fate = dice.pick(["ends", "ends", "dies", "ends late"]);
  world.note("client", `${run} ${fate}`);
  if (fate !== "ends") {
    ledger.silentAt.set(run, Number.POSITIVE_INFINITY);
    ledger.deaths.set(run, { how: "it stopped reporting", boundMs: policy.stalledAfterMs, watchedMs: 0 });
    if (fate === "dies") return;
    yield* Effect.sleep(policy.sweepAfterMs + dice.between(-10, 40) * second);
  }
  yield* tell({ type: "ended", status: "completed" });
  ledger.endings.set(run, "completed");
});

const delegateOne: Client = (stage) => delegate(stage, owner, stage.world.dice.pick(roles).agent, false);

const repository = "acme/app";

const file: Client = Effect.fnUntraced(function* ({ world, ledger, insist }) {
  const input = { title: `bug ${world.dice.hex(4)}` };
  const { id } = yield* insist("callTool", { kind: "agent", name: "lead" }, { tool: "github_create_issue", input });
  world.note("client", `asked for filing ${id}`);
  ledger.promised.push(["filings", String(id)]);
});

export const consent: Client = ({ insist }) =>
  insist("setConsent", owner, { agent: "lead", connector: "github", repository });

const addAgent = ({ insist }: Stage, { input: _input, ...role }: Role): Effect.Effect<unknown, Failure> => {
  const tools = role.agent === "lead" ? ({ role: "lead", repository } as const) : {};
  return insist("putAgent", owner, { ...role, ...tools, engine: "scripted" });
};

/** Whatever is sent to it meanwhile must be refused. Its runner goes on offering it, and it is added again. */
const removeOne: Client = Effect.fnUntraced(function* (stage) {
  const { world, ledger, insist } = stage;
  const [_lead, ...others] = roles;
  const role = world.dice.pick(others);
  world.note("client", `removes ${role.agent}`);
  ledger.removed.add(role.agent);
  yield* Effect.ignore(insist("removeAgent", owner, { agent: role.agent }));
  yield* Effect.ignore(insist("send", owner, { to: role.agent, text: "anyone there?", key: world.dice.hex(4) }));
  yield* Effect.sleep(world.dice.between(1, 30) * second);
  yield* addAgent(stage, role);
});

/** Without consent, filings wait until the owner sees their mark. */
export const addAgents: Client = Effect.fnUntraced(function* (stage) {
  for (const role of roles) yield* addAgent(stage, role);
  yield* stage.insist("putAgent", owner, { agent: bystander, engine: "none" });
  if (stage.world.dice.chance(0.8)) yield* consent(stage);
});

export const scheduleWork = (stage: Stage): void => {
  const { dice, after } = stage.world;
  for (let count = dice.between(6, 16); count > 0; count--) {
    const client = dice.pick([
      delegateOne,
      delegateOne,
      delegateOne,
      sendSome,
      sendSome,
      cancelOne,
      reportItself,
      file,
    ]);
    after(dice.between(second, stormMs * 0.7), () => stage.act(client(stage)));
  }
  if (dice.chance(0.3)) after(dice.between(second, stormMs * 0.7), () => stage.act(removeOne(stage)));
};
