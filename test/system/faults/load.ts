/**
 * Steady load, and its ledger. Each client sends one thing at a time under a key, to the hubs in turn, and repeats it
 * until one acknowledges. The audit sets that ledger against the hub's story and what the agents' programs wrote down.
 */
import { setTimeout as delay } from "node:timers/promises";
import { expect, onTestFinished } from "vitest";
import { eventually } from "./cluster.ts";

const passing = ["unreachable", "unavailable"];

export const startLoad = ({ hubs, runners, clientOf }, { everyMs = 100 } = {}) => {
  const clients = hubs.map((hub) => clientOf(hub, 3_000));
  const stalls = [];
  let stopping = false;
  let abandoned = false;
  onTestFinished(() => {
    abandoned = true;
  });

  /** A refusal is final, and counts as not acknowledged. */
  const keepSending = (pauseMs, send) => {
    const acknowledged = [];
    const done = (async () => {
      for (let n = 1, tries = 0, unanswered = false; !abandoned && (unanswered || !stopping); ) {
        try {
          acknowledged.push(await send(clients[tries++ % clients.length], n));
          unanswered = false;
        } catch (error) {
          unanswered = passing.includes(error.code);
          if (!unanswered && error.code !== "refused") throw error;
        }
        if (!unanswered) n++;
        await delay(pauseMs);
      }
    })();
    return { acknowledged, done };
  };

  const streams = runners.map((runner) => ({
    runner,
    messages: keepSending(everyMs, async (hub, n) => {
      const text = `message-${n}`;
      // A slow machine gets less load, and not an ever longer queue.
      const behind = n - Number(runner.taken(runner.talker).at(-1)?.slice("message-".length) ?? 0);
      if (behind > 3) await delay(behind * everyMs);
      return { text, id: (await hub.send({ to: runner.talker, text, key: text })).id };
    }),
    objectives: keepSending(4 * everyMs, async (hub, n) => {
      const text = `objective-${n}`;
      await delay(everyMs * (await hub.listRuns({ agent: runner.worker, state: "open" })).length ** 2);
      return { text, id: (await hub.delegate({ agent: runner.worker, text, key: text })).run };
    }),
  }));
  const events = keepSending(2 * everyMs, async (hub, n) => {
    await hub.report({ events: [{ run: "pipeline", source: "load", seq: n, event: { type: "instruction", n } }] });
    return n;
  });
  const watch = keepSending(4 * everyMs, async (hub) => {
    stalls.push(...(await hub.status({})).runs.filter((run) => run.health === "stalled"));
  });
  const all = [events, watch, ...streams.flatMap(({ messages, objectives }) => [messages, objectives])];

  /** Every entry was acknowledged, is there once and in order, and includes all that the hub says arrived. */
  const compare = (taken, acknowledged, arrived) => {
    const seen = new Set(taken);
    expect(taken).toEqual(acknowledged.map(({ text }) => text).filter((text) => seen.has(text)));
    expect(arrived.filter(({ text }) => !seen.has(text))).toEqual([]);
  };

  const auditMessages = async (hub, { runner, messages: { acknowledged } }) => {
    await eventually(async () =>
      expect((await hub.listMessages({ to: runner.talker })).filter((message) => !message.needsYou)).toEqual([]),
    );
    const views = [];
    for (const { id } of acknowledged) views.push(await hub.getMessage({ message: id }));
    const consumed = acknowledged.filter((_, at) => views[at].state === "consumed");
    expect(views.filter((view) => view.state !== "consumed" && !view.needsYou)).toEqual([]);
    compare(runner.taken(runner.talker), acknowledged, consumed);
    return { messages: acknowledged.length, messagesMarked: acknowledged.length - consumed.length };
  };

  const auditRuns = async (hub, { runner, objectives: { acknowledged } }) => {
    await eventually(async () => expect(await hub.listRuns({ agent: runner.worker, state: "open" })).toEqual([]));
    const cards = await hub.listRuns({ agent: runner.worker, limit: 10_000 });
    expect(cards.map(({ id }) => id).reverse()).toEqual(acknowledged.map(({ id }) => id));
    expect(cards.filter(({ status }) => status !== "completed" && status !== "interrupted")).toEqual([]);
    const completed = acknowledged.filter((_, at) => cards.at(-1 - at).status === "completed");
    compare(runner.taken(runner.worker), acknowledged, completed);
    return { runs: acknowledged.length, runsInterrupted: acknowledged.length - completed.length };
  };

  return {
    /** Resolves once each runner's agent has taken a message that was first sent after this call. */
    flows: (count = 1) =>
      Promise.all(
        streams.map(({ runner, messages: { acknowledged } }) => {
          const from = acknowledged.length + count;
          return eventually(() => {
            const taken = new Set(runner.taken(runner.talker));
            expect(
              acknowledged.slice(from).some(({ text }) => taken.has(text)),
              runner.name,
            ).toBe(true);
          });
        }),
      ),
    /** Stops the load, waits for the work to settle, checks every law, and gives the totals. */
    audit: async (from = hubs[0]) => {
      stopping = true;
      await Promise.all(all.map(({ done }) => done));
      const hub = clientOf(from);
      const totals = { events: events.acknowledged.length, looks: watch.acknowledged.length };
      const counts = await Promise.all(streams.flatMap((it) => [auditMessages(hub, it), auditRuns(hub, it)]));
      for (const [name, count] of counts.flatMap(Object.entries)) totals[name] = (totals[name] ?? 0) + count;
      const log = await hub.getRunLog({ run: "pipeline" });
      expect(log.events.flatMap((event) => event.n ?? [])).toEqual(events.acknowledged);
      expect(stalls).toEqual([]);
      return { ...totals, gaps: log.events.filter(({ type }) => type === "observer_gap").length };
    },
  };
};
