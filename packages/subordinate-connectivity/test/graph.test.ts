import { leadVerdict, reaches } from "@runwarden/subordinate-connectivity/plain";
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
