/** Any agent that speaks the Agent Client Protocol on its standard streams. */
import type { Engine } from "@runwarden/runner-core";
import type { AgentConfig } from "../../agent-config.ts";
import type { Launcher } from "../../launch.ts";
import { makePeer } from "../stdio/peer.ts";
import { statusReader } from "./opencode-status.ts";

export const acpEngine = (config: AgentConfig, launcher: Launcher): Engine => {
  const command = config.command ?? [];
  return {
    name: "acp",
    input: "turns",
    streams: true,
    readiness: () => launcher.readiness(config, command[0] ?? ""),
    open: async (options) => {
      // Only a runner that has an ACP agent pays for loading the SDK.
      const { openAcpSession } = await import("./session.ts");
      const peer = makePeer("The ACP agent", await launcher.spawn(config, command), options.emit);
      return openAcpSession(peer, config.dir, options, statusReader(command, launcher.environment(config)));
    },
  };
};
