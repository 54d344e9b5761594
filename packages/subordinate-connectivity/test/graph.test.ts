import { leadVerdict, reaches } from "@runwarden/subordinate-connectivity/plain";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";

const agents = [{ id: "top" }, { id: "mid", lead: "top" }, { id: "low", lead: "mid" }, { id: "solo", lead: null }];

describe("leadVerdict", () => {
  it.each([
    ["solo", "low", "ok"],
    ["new", "top", "ok"],
    ["mid", "top", "ok"],
    ["top", "solo", "ok"],
    ["solo", "solo", "self"],
    ["solo", "ghost", "unknown_lead"],
    ["mid", "solo", "already_led"],
    ["top", "mid", "cycle"],
    ["top", "low", "cycle"],
  ])("putting %s under %s is %s", (agent, lead, reason) => {
    expect(leadVerdict(agents, agent, lead)).toBe(reason);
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
      ),
    ).toBe("ok");
  });

  it("lets no sequence of allowed changes make a cycle", async () => {
    const ids = [..."abcdef"];
    const id = fc.constantFrom(...ids);
    await fc.assert(
      fc.property(fc.array(fc.tuple(id, id), { minLength: 10, maxLength: 40 }), (changes) => {
        const graph = new Map(ids.map((id) => [id, { id }]));
        for (const [id, lead] of changes)
          if (leadVerdict([...graph.values()], id, lead) === "ok") graph.set(id, { id, lead });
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
