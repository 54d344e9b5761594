/** What a terminal agent does about a lost Enter, and says when its program has gone. */
import { expect, it } from "vitest";
import { engineFactories } from "../../apps/runner/src/engines/index.ts";
import { cli, makeRig, until } from "./terminal/rig.ts";

const agentIn = async (tier) => {
  const rig = makeRig();
  const pane = rig.start(tier === "tmux" ? rig.promptProgram : [...cli, "wrap", "ada", ...rig.promptProgram]);
  await rig.shows(pane, ">");
  const config = tier === "tmux" ? { engine: "tmux", ...(await rig.describe(pane)) } : { engine: "pty" };
  const { readiness } = engineFactories[config.engine]({ name: "ada", dir: rig.root, ...config }, rig.launcher);
  return { rig, pane, readiness, agent: await rig.open(config) };
};

it.each(["tmux", "supervisor"])("presses a swallowed Enter again over %s, three times at most", async (tier) => {
  const { rig, agent } = await agentIn(tier);
  expect((await agent.deliver("m1", "swallow-1")).result).toBe("sent");
  expect(await agent.send("m2", "swallow-9")).toEqual({ result: "unknown", why: expect.stringContaining("still in") });
  expect(await agent.send("m3", "next")).toEqual({ result: "held", why: expect.stringContaining("earlier message") });
  const lost = "SWALLOWED";
  expect(rig.submitted()).toEqual([lost, "[Runwarden message m1] swallow-1  ", lost, lost, lost]);
});

it("sends no second Enter to a program that has yet to read the first, and then opens a dialog", async () => {
  const { rig, pane, agent } = await agentIn("tmux");
  await agent.deliver("m1", "slow-ask");
  await rig.shows(pane, "Delete everything?");
  expect(rig.submitted()).toEqual(["[Runwarden message m1] slow-ask "]);
});

it.each(["tmux", "supervisor"])("cannot work once its program has left its %s terminal", async (tier) => {
  const { rig, pane, readiness } = await agentIn(tier);
  rig.tmux("copy-mode", "-t", pane);
  expect(await readiness()).toEqual({ engineState: "ready" });
  const blocked = (why) => until(async () => expect((await readiness()).blocked).toMatch(why));
  rig.tmux("respawn-pane", "-k", "-t", pane, "sh");
  await blocked(tier === "tmux" ? "shows a shell" : "not running under the wrap command");
  rig.tmux("kill-pane", "-t", pane);
  await blocked(tier === "tmux" ? "no pane" : "not running under the wrap command");
});
