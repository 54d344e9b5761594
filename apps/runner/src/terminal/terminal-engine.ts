import type { Engine } from "@runwarden/runner-core";
import type { AgentConfig } from "../agent-config.ts";
import type { Launcher } from "../launch.ts";
import { readFollowed } from "./origin.ts";
import { joinSwitchboard } from "./switchboard.ts";
import { terminalSession } from "./terminal-session.ts";

/** An agent that a person runs, under the wrap command or in a tmux pane. Opening it starts nothing. */
export const terminalEngine = (config: AgentConfig, launcher: Launcher): Engine => ({
  name: config.engine,
  input: "terminal",
  get streams() {
    return readFollowed(launcher.home, config.name) !== undefined;
  },
  open: async ({ emit }) => {
    if (config.engine === "tmux" && config.pane === undefined) {
      throw new Error(`${config.name} has no pane; add it again with --pane`);
    }
    const { session, line } = terminalSession({ config, launcher, emit });
    const leave = await joinSwitchboard(launcher.home, line).catch(async (error: unknown) => {
      await session.close(0);
      throw error;
    });
    return {
      ...session,
      close: (graceMs) => {
        leave();
        return session.close(graceMs);
      },
    };
  },
});
