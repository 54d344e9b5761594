/** Any agent that speaks the Agent Client Protocol on its standard streams. */
import { parseArgs } from "node:util";
import { type Fields, fields, text } from "@runwarden/engine-protocols/driving";
import type { Engine } from "@runwarden/runner-core";
import type { AgentConfig } from "../agent-config.ts";
import type { Launcher } from "../launch.ts";
import { makePeer } from "./peer.ts";

const timeoutMs = 5_000;

/**
 * opencode waits out a usage limit without a word over ACP, and only its HTTP server tells of it. Absent unless the
 * command names a port. A failed look reads as an empty status.
 */
const statusReader = (
  command: ReadonlyArray<string>,
  env: Readonly<Record<string, string>>,
): ((sessionId: string) => Promise<Fields>) | undefined => {
  const options = { port: { type: "string" }, hostname: { type: "string" } } as const;
  const { values } = parseArgs({ args: [...command], options, strict: false });
  const port = Number(values.port);
  if (typeof values.port !== "string" || !port) return undefined;
  const host = text(values.hostname) ?? "127.0.0.1";
  const url = `http://${host.includes(":") ? `[${host}]` : host}:${port}/session/status`;
  const login = `${env.OPENCODE_SERVER_USERNAME ?? "opencode"}:${env.OPENCODE_SERVER_PASSWORD}`;
  const headers = env.OPENCODE_SERVER_PASSWORD
    ? { authorization: `Basic ${Buffer.from(login).toString("base64")}` }
    : undefined;
  return (sessionId) =>
    fetch(url, { headers, signal: AbortSignal.timeout(timeoutMs) })
      .then((response) => response.json())
      .then(
        (sessions) => fields(fields(sessions)[sessionId]),
        () => ({}),
      );
};

export const acpEngine = (config: AgentConfig, launcher: Launcher): Engine => {
  const command = config.command ?? [];
  return {
    name: "acp",
    input: "turns",
    streams: true,
    readiness: () => launcher.readiness(config, command[0] ?? ""),
    open: async (options) => {
      // Only a runner that has an ACP agent pays for loading the SDK.
      const { openAcpSession } = await import("./acp-session.ts");
      const peer = makePeer("The ACP agent", await launcher.spawn(config, command), options.emit);
      return openAcpSession(peer, config.dir, options, statusReader(command, launcher.environment(config)));
    },
  };
};
