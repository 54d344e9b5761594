import { leadVerdict, reaches, resolveName } from "@runwarden/subordinate-connectivity/plain";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";

const agents = [{ id: "top" }, { id: "mid", lead: "top" }, { id: "low", lead: "mid" }, { id: "solo", lead: null }];

describe("leadVerdict", () => {
  it.each([
    ["solo", "low", "ok", /can be set/],
    ["new", "top", "ok", /can be set/],
    ["mid", "top", "ok", /can be set/],
    ["top", "solo", "ok", /can be set/],
    ["solo", "solo", "self", /itself/],
    ["solo", "ghost", "unknown_lead", /does not exist/],
    ["mid", "solo", "already_led", /another lead/],
    ["top", "mid", "cycle", /cycle/],
    ["top", "low", "cycle", /cycle/],
  ])("putting %s under %s is %s", (agent, lead, reason, message) => {
    expect(leadVerdict(agents, agent, lead)).toEqual({
      allowed: reason === "ok",
      reason,
      message: expect.stringMatching(message),
    });
  });

  it("ends on a stored graph that already has a cycle", () => {
    expect(
      leadVerdict(
        [
          { id: "a", lead: "b" },
          { id: "b", lead: "a" },
        ],
        "c",
        "a",
      ).allowed,
    ).toBe(true);
  });

  it("lets no sequence of allowed changes make a cycle", async () => {
    const ids = [..."abcdef"];
    const id = fc.constantFrom(...ids);
    await fc.assert(
      fc.property(fc.array(fc.tuple(id, id), { minLength: 10, maxLength: 40 }), (changes) => {
        const graph = new Map(ids.map((id) => [id, { id }]));
        for (const [id, lead] of changes)
          if (leadVerdict([...graph.values()], id, lead).allowed) graph.set(id, { id, lead });
        for (const start of ids) expect(ids.reduce((at) => graph.get(at)?.lead, start)).toBeUndefined();
      }),
      { seed: 1 },
    );
  });
});

describe("reaches", () => {
  it.each([
    ["top", ["top", "mid"]],
    ["mid", ["mid", "low"]],
    ["low", ["low"]],
    ["ghost", []],
  ])("%s reaches only %j", (caller, reached) => {
    expect(agents.filter((agent) => reaches(caller, agent)).map(({ id }) => id)).toEqual(reached);
  });

  it.each(["", null, undefined])("does not take a caller of %j for the lead of agents that have none", (none) => {
    expect(reaches(none, { id: "top", lead: none })).toBe(false);
  });
});

describe("resolveName", () => {
  const roster = [
    { id: "1", name: "api" },
    { id: "2", name: "api-tests" },
    { id: "3", name: "1" },
    { id: "4", name: "Web" },
    { id: "5", name: "web" },
    { id: "Docs", name: "Docs" },
  ];

  it.each([
    ["1", "1"],
    ["api", "1"],
    ["API", "1"],
    ["api-", "2"],
    ["Web", "4"],
    ["web", "5"],
    [" dO\n", "Docs"],
  ])("finds %j", (query, id) => {
    expect(resolveName(query, roster)).toEqual({ found: true, agent: roster.find((agent) => agent.id === id) });
  });

  it("lists the roster on a miss", () => {
    expect(resolveName("tests", roster)).toEqual({
      found: false,
      reason: "unknown",
      message: 'No agent matches "tests". Agents: "api" (1), "api-tests" (2), "1" (3), "Web" (4), "web" (5), "Docs".',
    });
  });

  it("never guesses between matches, and lists them first", () => {
    expect(resolveName("WEB", roster)).toEqual({
      found: false,
      reason: "ambiguous",
      message: '2 agents match "WEB". Agents: "Web" (4), "web" (5), "api" (1), "api-tests" (2), "1" (3), "Docs".',
    });
  });

  it("does not take a blank query for a prefix of the only agent", () => {
    expect(resolveName(" ", roster.slice(0, 1))).toMatchObject({ found: false, reason: "unknown" });
  });

  it("says when there is nobody", () => {
    expect(resolveName("a\nb", []).message).toBe('No agent matches "a\\nb". Agents: none.');
  });

  it("caps the query and the roster, and counts what it left out", () => {
    const many = Array.from({ length: 500 }, (_, n) => ({ id: `a${n}`, name: `a${n}` }));
    expect(resolveName("x".repeat(9000), many).message).toMatch(/^No agent matches "x{80}"\..*"a19", and 480 more\.$/);
  });
});
