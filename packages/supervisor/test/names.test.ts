import { describe, expect, it } from "vitest";
import { resolveName } from "../src/agents/names.ts";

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
    expect(resolveName("a\nb", []).message).toBe('No agent matches "a b". Agents: none.');
  });

  it("caps the query and the roster, and counts what it left out", () => {
    const many = Array.from({ length: 500 }, (_, n) => ({ id: `a${n}`, name: `a${n}` }));
    expect(resolveName("x".repeat(9000), many).message).toMatch(/^No agent matches "x{79}…"\..*"a19", and 480 more\.$/);
  });
});
