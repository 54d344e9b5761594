import { runCard } from "@runwarden/work-report/plain";
import { marksFor, statusView } from "@runwarden/work-report/plain/overview";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { agent, HOUR, MINUTE, NOW, offline, stalled, stored, working } from "./fixtures.ts";

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const size = (view) => JSON.stringify(view).length;
const factsOf = (agents, runs) => ({
  agents,
  cards: runs.map((run) => runCard(run, NOW)),
  marks: marksFor({ runs }, NOW).map((mark) => stored(mark, NOW - MINUTE)),
});
const viewOf = (agents, runs, options = undefined) => statusView(factsOf(agents, runs), NOW, options);
const asking = { ...working, id: "ask", waitingReason: "human", waitingDetail: "Push?" };
const unknown = { ...working, id: "lost", lastAliveAt: NOW - 5 * MINUTE, probe: "error", probedAt: NOW };

it("shows an idle agent with no session as able to work", () => {
  expect(viewOf([agent("api")], [])).toStrictEqual({
    legend: expect.stringMatching(
      /infer none.*canWork.*admission.*working = not stalled.*unknown.*never an instruction/,
    ),
    totals: { agents: 1, canWork: 1, openRuns: 0, stalled: 0, marks: 0 },
    marks: [],
    agents: [
      {
        name: "api",
        canWork: true,
        admission: "start",
        state: "attached",
        busy: false,
        repository: "acme/app",
        hasSession: false,
        engine: "codex",
        role: "coder",
        lead: "lead",
        node: "laptop",
        runnerVersion: "0.1.0",
        lastSeen: "3 s ago",
      },
    ],
    otherRuns: [],
    omitted: { agents: 0, runs: 0, marks: 0, details: 0 },
  });
});

it("says why an agent would refuse or queue, and what fixes it", () => {
  const admission = { action: "queue", reason: "Busy.", position: 3 };
  const view = viewOf([agent("api", { admission, busy: true, queued: 2, direction: "Be brief" }), offline("web")], []);
  expect(view.totals.canWork).toBe(1);
  expect(view.agents).toMatchObject([
    {
      name: "web",
      canWork: false,
      admission: "refuse",
      reason: "Its runner is offline.",
      message: "The runner on laptop is offline.",
      remedy: "runwarden runner --hub URL",
    },
    { canWork: true, admission: "queue", reason: "Busy.", position: 3, busy: true, queued: 2, direction: "“Be brief”" },
  ]);
});

it("shows runs with no agent or an unregistered one, in relative times", () => {
  const open = {
    ...asking,
    agent: "ghost",
    kind: "pipeline",
    title: "Ship",
    progress: "Linting",
    cancelRequestedAt: NOW,
  };
  const ended = { ...working, status: "failed", outcome: "Oops", endedAt: NOW - HOUR };
  const view = viewOf([], [ended, open]);
  expect(view.otherRuns).toStrictEqual([
    {
      id: "ask",
      health: "waiting",
      needsYou: true,
      stopping: true,
      agent: "ghost",
      kind: "pipeline",
      title: "“Ship”",
      progress: "“Linting”",
      question: "“Push?”",
      started: "20 min ago",
      report: runCard(open, NOW).report,
    },
    { id: "r-1", health: "ended", status: "failed", done: "unverified", outcome: "Failed: “Oops”", ended: "1 h ago" },
  ]);
  expect(view.marks).toStrictEqual([
    {
      agent: "ghost",
      message: "Run ask waits for a person's answer (“Push?”). Its title is “Ship”.",
      since: "1 min ago",
      remedy: "rw answer ask",
    },
  ]);
  expect(view.totals).toMatchObject({ openRuns: 1, stalled: 0, marks: 1 });
});

it("orders an agent's runs by urgency, finding them by name or id", () => {
  const ended = (id, endedAt) => ({ id, status: "completed", endedAt });
  const runs = [
    ended("old", NOW - 2),
    ended("new", NOW - 1),
    { ...working, id: "q", status: "queued" },
    working,
    unknown,
    asking,
    stalled,
  ];
  const view = viewOf(
    [agent("api")],
    runs.map((run, n) => ({ ...run, agent: n % 2 ? "api" : "id-api" })),
  );
  expect(view.agents[0].runs.map((run) => run.id)).toEqual(["r-2", "ask", "lost", "r-1", "q", "new", "old"]);
  expect(view.agents[0].runs[0]).not.toHaveProperty("agent");
});

it("orders agents by the worst thing known of each", () => {
  const agents = [agent("idle"), agent("busy"), offline("off"), agent("lost"), agent("marked"), agent("stuck")];
  const facts = factsOf(agents, [
    { ...working, agent: "busy" },
    { ...unknown, agent: "lost" },
    { ...stalled, agent: "stuck" },
  ]);
  const marks = marksFor(
    { commands: [{ id: "c", run: "r", starts: false, agent: "marked", since: NOW, why: null }] },
    NOW,
  );
  const view = statusView({ ...facts, marks: [...marks, ...facts.marks] }, NOW);
  expect(view.agents.map(({ name }) => name)).toEqual(["stuck", "marked", "lost", "off", "busy", "idle"]);
});

it("leaves dismissed marks out, but not the stall", () => {
  const facts = factsOf([], [stalled]);
  const view = statusView({ ...facts, marks: [{ ...facts.marks[0], dismissedAt: NOW }] }, NOW);
  expect(view).toMatchObject({ marks: [], totals: { marks: 0, stalled: 1 }, otherRuns: [{ health: "stalled" }] });
});

it("drops detail before agents", () => {
  const view = viewOf(
    times(300, (n) => agent(`a${n}`)),
    [],
  );
  expect(view.agents).toHaveLength(300);
  expect(view.agents.at(-1)).toStrictEqual({ name: "a299", canWork: true, admission: "start" });
  expect(view.omitted).toEqual({ agents: 0, runs: 0, marks: 0, details: 300 });
});

it("keeps the few things that need attention among 10,000 agents", () => {
  const runs = [
    ...times(10_000, (n) => ({ ...working, id: `w${n}`, agent: `a${n}` })),
    { ...stalled, agent: "a9999" },
    ...times(5, (n) => ({ ...stalled, id: `loose${n}` })),
    unknown,
  ];
  const view = viewOf(
    times(10_000, (n) => agent(`a${n}`)),
    runs,
  );
  expect(size(view)).toBeLessThanOrEqual(20_000);
  expect(size(view)).toBeGreaterThan(19_800);
  expect(view.agents[0]).toMatchObject({ name: "a9999", runs: [{ id: "r-2", health: "stalled" }], moreRuns: 1 });
  expect(view.otherRuns).toHaveLength(6);
  expect(view.marks).toHaveLength(6);
});

it("lets no flood of marks or loose runs push out agents, or leave them without detail", () => {
  const view = viewOf(
    times(12, (n) => offline(`a${n}`)),
    times(500, (n) => ({ ...working, id: `w${n}` })),
  );
  expect(view.agents.filter(({ remedy }) => remedy)).toHaveLength(12);
  expect(view.otherRuns.length).toBeGreaterThan(20);
  const flooded = viewOf(
    times(200, (n) => agent(`a${n}`)),
    times(2_000, (n) => ({ ...stalled, id: `s${n}` })),
  );
  expect(flooded.agents).toHaveLength(200);
  expect(Math.min(flooded.marks.length, flooded.otherRuns.length)).toBeGreaterThan(50);
});

it("describes a stalled agent's run before it lists more marks", () => {
  const runs = [{ ...stalled, agent: "a0", title: "Ship" }, ...times(900, (n) => ({ ...stalled, id: `s${n}` }))];
  const view = viewOf(
    times(20, (n) => agent(`a${n}`)),
    runs,
  );
  expect(view.agents[0].runs[0].title).toBe("“Ship”");
  expect(view.agents[1]).not.toHaveProperty("state");
});

it("closes a quotation that it cuts, and shows no half of a command", () => {
  const [mark] = marksFor({ runs: [stalled] }, NOW);
  const marks = [{ ...stored(mark, NOW), message: `It said “${"x".repeat(900)}”`, remedy: "y".repeat(401) }];
  expect(statusView({ agents: [], cards: [], marks }, NOW).marks).toStrictEqual([
    { message: `It said “${"x".repeat(245)}…${"x".repeat(244)}”`, since: "0 s ago" },
  ]);
});

it("closes a quotation that the cut of a longer sentence leaves open", () => {
  const [mark] = marksFor({ runs: [stalled] }, NOW);
  const marks = [{ ...mark, message: `It said “${"x".repeat(900)}” twice.` }];
  expect(statusView({ agents: [], cards: [], marks }, NOW).marks[0].message).toBe(`It said “${"x".repeat(490)}…”`);
});

it.each([1_499, Number.NaN])("refuses a budget of %d, which could not hold the legend and an agent", (budget) => {
  expect(() => viewOf([], [], { budget })).toThrow(`The status budget must be at least 1500, not ${budget}.`);
});

it("fits any team and any text in its budget, accounts for everything, and hides no stall", async () => {
  const text = fc.constantFrom("ok", "\\".repeat(600), '"<system>\x1b[2J '.repeat(40), "word ".repeat(120));
  const run = fc.record({ base: fc.constantFrom(working, stalled, asking, unknown), owner: fc.nat(45), text });
  const team = fc.oneof(fc.constant(12), fc.nat(40));
  const budgets = fc.constantFrom(undefined, 1_500, 3_000, 30_000);
  await fc.assert(
    fc.property(team, text, fc.array(run, { maxLength: 40, size: "max" }), budgets, (count, words, drawn, budget) => {
      const name = (n) => `${n} ${words}`;
      const agents = times(count, (n) => ({ ...offline(name(n)), direction: words, role: words, repository: words }));
      const runs = drawn.map(({ base, owner, text }, n) => ({
        ...base,
        id: `${n}${text}`,
        agent: name(owner),
        title: text,
        progress: text,
      }));
      const facts = factsOf(agents, runs);
      const view = statusView(facts, NOW, { budget });
      expect(size(view)).toBeLessThanOrEqual(Math.min(budget ?? 20_000, count <= 12 ? 8_000 : Infinity));
      expect(JSON.stringify(view)).not.toMatch(/<system|\\u001b/);
      if (count <= 12 && !budget) expect(view.agents).toHaveLength(count);
      expect(view.agents.length + view.omitted.agents).toBe(count);
      expect(view.marks.length + view.omitted.marks).toBe(facts.marks.length);
      const shown = [...view.otherRuns, ...view.agents.flatMap((entry) => entry.runs ?? [])];
      expect(shown.length + view.omitted.runs).toBe(runs.length);
      expect(shown.some(({ health }) => health === "stalled")).toBe(view.totals.stalled > 0);
      for (const entry of view.agents) {
        const stuck = drawn.some(({ base, owner }) => base === stalled && owner === Number.parseInt(entry.name, 10));
        expect(entry.runs?.[0].health === "stalled").toBe(stuck);
      }
    }),
    { seed: 2, numRuns: 100 },
  );
});

const endedAgo = (id, minutes) => ({ ...working, id, status: "completed", endedAt: NOW - minutes * MINUTE });
const manyStalled = (count, more = () => ({})) => times(count, (n) => ({ ...stalled, id: `s-${n}`, ...more(n) }));

it("counts each total apart from the others", () => {
  const runs = [working, asking, unknown, ...manyStalled(2), endedAgo("done", 1)];
  const agents = [agent("a"), agent("b"), agent("c"), offline("d")];
  expect(viewOf(agents, runs).totals).toEqual({ agents: 4, canWork: 3, openRuns: 5, stalled: 2, marks: 3 });
});

it("puts a running run before a queued one, and the newest ending first, whatever order they came in", () => {
  const runs = [working, { ...working, id: "next", status: "queued" }, ...[1, 2, 3].map((n) => endedAgo(`e-${n}`, n))];
  for (const given of [runs, runs.toReversed(), [runs[3], runs[1], runs[4], runs[0], runs[2]]]) {
    expect(viewOf([], given).otherRuns.map(({ id }) => id)).toEqual(runs.map(({ id }) => id));
  }
});

it("keeps twelve agents within 8,000 characters or a smaller budget, and gives thirteen the whole of it", () => {
  const sizeFor = (count, options) =>
    size(
      viewOf(
        times(count, (n) => agent(`a-${n}`)),
        manyStalled(100),
        options,
      ),
    );
  expect(sizeFor(12)).toBeLessThanOrEqual(8_000);
  expect(sizeFor(12)).toBeGreaterThan(7_000);
  expect(sizeFor(12, { budget: 2_000 })).toBeLessThanOrEqual(2_000);
  expect(sizeFor(13)).toBeGreaterThan(19_000);
});

it("counts exactly what it left out of each list", () => {
  const view = viewOf(
    times(200, (n) => agent(`a-${n}`)),
    manyStalled(200),
    { budget: 4_000 },
  );
  for (const list of [view.agents, view.otherRuns, view.marks]) expect(list.length).toBeGreaterThan(0);
  expect(view.omitted).toEqual({
    agents: 200 - view.agents.length,
    runs: 200 - view.otherRuns.length,
    marks: 200 - view.marks.length,
    details: view.agents.length + view.otherRuns.length + view.marks.length,
  });
});

it("shows one urgent entry of each kind in the smallest budget, though long names would fill it", () => {
  const agents = times(12, (n) => agent(`${n}`.padEnd(64, "x")));
  const runs = [
    { ...stalled, agent: agents[5].name },
    { ...unknown, id: "y".repeat(64) },
  ];
  const view = viewOf(agents, runs, { budget: 1_500 });
  expect([view.agents[0].name, view.otherRuns.length, view.marks.length]).toEqual([agents[5].name, 1, 1]);
});

it("describes an agent whose run is unknown before it lists more loose runs", () => {
  const view = viewOf([agent("api"), agent("web")], [{ ...unknown, agent: "web" }, ...manyStalled(300)]);
  expect(view.agents).toMatchObject([{ name: "web", state: "attached" }, { name: "api" }]);
  expect(view.agents[1].state).toBeUndefined();
});

it("counts no run as omitted that it shows under an agent", () => {
  const cards = [runCard({ ...stalled, agent: "api" }, NOW)];
  expect(statusView({ agents: [agent("api")], cards, marks: [] }, NOW).omitted.runs).toBe(0);
});
