import { register, transportContract } from "@runwarden/testkit";
import { describe, expect, it } from "vitest";
import { cli, makeRig, until } from "./terminal/rig.ts";

const tiers = {
  tmux: {
    argv: (rig) => rig.promptProgram,
    config: async (rig, pane) => ({ engine: "tmux", ...(await rig.describe(pane)) }),
  },
  supervisor: { argv: (rig) => [...cli, "wrap", "ada", ...rig.promptProgram], config: () => ({ engine: "pty" }) },
};

describe.each(Object.entries(tiers))("the %s tier", (tier, { argv, config }) => {
  const open = async (emit) => {
    const rig = makeRig();
    const pane = rig.start(argv(rig));
    await rig.shows(pane, /^>/m);
    const agent = await rig.open(await config(rig, pane), emit);
    const panes = () => rig.tmux("list-panes", "-a", "-F", "#{pane_id}").split("\n");
    const close = async () => {
      if (panes().includes(pane)) rig.tmux("kill-pane", "-t", pane);
      await until(() => expect(panes()).not.toContain(pane));
    };
    return { transport: agent.transport(tier), received: rig.submitted, close };
  };
  register(it, transportContract({ open }));
});
