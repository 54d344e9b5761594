import { isAtTerminal, paneOf, routeHook, runsIn } from "@runwarden/engine-protocols/terminal";
import { describe, expect, it } from "vitest";

const process = { pid: 7, started: "noon", tty: "/dev/pts/1" };
const origin = { engine: "claude", session: "s", dir: "/src", variables: {}, process };

describe("a hook", () => {
  /** What each agent is told. An agent is `[name, facts]`, and one whose name starts with "made" is attached. */
  const route = async (agents, { event = "UserPromptSubmit", named = undefined, located = origin } = {}) => {
    const told = [];
    const follower = ([name, { follows, claims = false } = {}]) => ({
      name,
      attached: name.startsWith("made"),
      origin: () => follows,
      claims: async () => (claims === "fails" ? Promise.reject(new Error("no tmux")) : claims),
      follow: (given) => told.push(`${name} ${given === located ? "follows" : "lets go"}`),
      hear: async () => told.push(`${name} hears`),
    });
    const adopters = [async () => undefined, async ({ process }) => process && follower(["new"])];
    await routeHook(
      { hook_event_name: event, session_id: "s" },
      { followers: agents.map(follower), adopters, named },
      async () => located,
    );
    return told.join(", ");
  };
  const [claims, follows] = [{ claims: true }, { follows: origin }];
  const moved = { follows: { ...origin, process: { ...process, pid: 8 } } };
  const daemon = { ...origin, process: undefined };

  it.each([
    [
      "straight to its session's agent",
      [
        ["a", claims],
        ["made", follows],
      ],
      { event: "Stop" },
      "made hears",
    ],
    ["nowhere when an unknown session ends", [["a", claims]], { event: "SessionEnd" }, ""],
    ["to a claimant though its start was missed", [["a", claims]], { event: "Stop" }, "a follows, a hears"],
    ["to the agent that it names", [["a", follows], ["b"]], { named: "b" }, "a lets go, b follows, b hears"],
    [
      "to the added agent whose process it still is",
      [
        ["b", claims],
        ["a", follows],
      ],
      {},
      "a follows, a hears",
    ],
    [
      "to the added agent that has it in the daemon",
      [
        ["b", claims],
        ["a", { follows: daemon }],
      ],
      { located: daemon },
      "a follows, a hears",
    ],
    [
      "to the claimant once it was resumed elsewhere",
      [
        ["a", moved],
        ["b", claims],
      ],
      {},
      "a lets go, b follows, b hears",
    ],
    [
      "to an added agent before a made one",
      [
        ["made", follows],
        ["a", claims],
      ],
      { event: "SessionStart" },
      "made lets go, a follows, a hears",
    ],
    [
      "to its agent before another made one",
      [
        ["made", follows],
        ["made2", claims],
      ],
      {},
      "made follows, made hears",
    ],
    ["to a made agent whose process began another session", [["a"], ["made", claims]], {}, "made follows, made hears"],
    [
      "to neither of two claimants",
      [
        ["a", claims],
        ["b", claims],
        ["made", claims],
      ],
      {},
      "made follows, made hears",
    ],
    [
      "past an agent whose look failed",
      [
        ["a", { claims: "fails" }],
        ["b", claims],
      ],
      {},
      "b follows, b hears",
    ],
    [
      "to a new agent when nobody claims it",
      [["a", { follows: { ...origin, session: "t" } }]],
      {},
      "new follows, new hears",
    ],
    ["nowhere when nobody adopts it", [["a"]], { located: daemon }, ""],
  ])("goes %s", async (_, agents, options, told) => expect(await route(agents, options)).toBe(told));
});

describe("an agent's claim", () => {
  const terminal = {
    attached: false,
    process: undefined,
    lastTyped: "m",
    isInFront: async () => false,
    ttys: async () => [process.tty],
    newlyShows: async (prompt) => prompt === "shown",
  };
  const daemon = { process: undefined, inDaemon: true };

  it.each([
    ["its own process", { attached: true, process }, {}, "", true],
    ["a later process with its pid", { attached: true, process: { ...process, started: "dawn" } }, {}, "", false],
    ["another process, if it was made", { attached: true, process: { ...process, pid: 8 } }, {}, "", false],
    ["a process on its terminal", {}, {}, "hidden", true],
    ["a process on another terminal", { ttys: async () => ["/dev/pts/2"] }, {}, "", false],
    ["an engine that its own engine started", { isInFront: async () => true }, {}, "", false],
    ["the message that it typed", {}, daemon, "[Runwarden message n] [Runwarden message m]", true],
    ["another's message", { newlyShows: async () => true }, daemon, "[Runwarden message n] hi", false],
    ["a prompt on its screen", {}, daemon, "shown", true],
    ["a prompt that is not", {}, daemon, "hidden", false],
    ["a daemon's hook with no prompt", {}, daemon, undefined, false],
  ])("judges %s", async (_, own, from, prompt, claimed) => {
    expect(await runsIn({ ...terminal, ...own }, { ...origin, ...from }, { prompt })).toBe(claimed);
  });
});

it("believes only a session with a terminal about its pane", () => {
  const variables = { TMUX: "/tmp/a,1,2/default,4242,-10", TMUX_PANE: "%3" };
  expect(paneOf({ ...origin, variables })).toEqual({ pane: "%3", tmuxSocket: "/tmp/a,1,2/default" });
  expect([paneOf({ variables }), paneOf(origin)]).toEqual([undefined, undefined]);
  expect([origin, { inDaemon: true }, {}].map(isAtTerminal)).toEqual([true, true, false]);
});
