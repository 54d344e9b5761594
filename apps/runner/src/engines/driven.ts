/** Codex and Claude Code: a process, with the driver of its protocol on its standard streams. */
import { randomUUID } from "node:crypto";
import { makeClient } from "@runwarden/client";
import {
  claudeArguments,
  codexSettings,
  type Driver,
  makeClaudeDriver,
  makeCodexDriver,
  toolServer,
  whyNotFlags,
} from "@runwarden/engine-protocols/driving";
import type { Engine, SessionOptions } from "@runwarden/runner-core";
import type { AgentConfig } from "../agent-config.ts";
import type { Launcher } from "../launch.ts";
import { makePeer, type Peer } from "./peer.ts";

interface DrivenProtocol {
  readonly engine: "codex" | "claude";
  readonly title: string;
  readonly tier: string;
  /** What follows the owner's own command. */
  readonly moreArguments: (command: ReadonlyArray<string>, options: SessionOptions) => ReadonlyArray<string>;
  readonly driver: (peer: Peer, config: AgentConfig, options: SessionOptions) => Driver;
}

const replyMs = 30_000;
const hubTimeoutMs = 5_000;

const driven =
  ({ engine, title, tier, ...protocol }: DrivenProtocol) =>
  (config: AgentConfig, launcher: Launcher): Engine => {
    const [program = engine, ...words] = config.command ?? [];
    const command = [program, ...words];
    return {
      name: engine,
      input: "turns",
      streams: true,
      readiness: () => launcher.readiness(config, program),
      open: async (options) => {
        // agents.json may have been written by hand, or by a release that took any flag.
        const why = whyNotFlags(engine, command);
        if (why !== undefined) throw new Error(why);
        const argv = [...command, ...protocol.moreArguments(command, options)];
        const token = options.tools && { [toolServer.tokenVariable]: options.tools.token };
        const peer = makePeer(title, await launcher.spawn(config, argv, token), options.emit);
        const driver = protocol.driver(peer, config, options);
        peer.listen(driver.received, driver.lineLost);
        await peer.handshake(driver.greet);
        return peer.session({
          tier,
          busy: driver.busy,
          send: (message) => peer.within(replyMs, driver.send(message)),
          interrupt: async (purpose) => driver.interrupt(purpose),
          answer: async (question, decision, text) =>
            peer.gone() === undefined && driver.answer(question, decision, text),
        });
      },
    };
  };

export const codexEngine = driven({
  engine: "codex",
  title: "Codex",
  tier: "app-server",
  moreArguments: (command) => (command.includes("app-server") ? [] : ["app-server"]),
  driver: (peer, { dir, command = [] }, { resume, tools }) =>
    makeCodexDriver(peer, { settings: { cwd: dir, ...codexSettings(command) }, resume, toolsUrl: tools?.url }),
});

export const claudeEngine = driven({
  engine: "claude",
  title: "Claude Code",
  tier: "stream-json",
  moreArguments: (_, { resume, tools }) => claudeArguments(resume, tools?.url),
  driver: (peer, _, { resume, tools }) => {
    const options = { randomUuid: randomUUID, resumed: resume !== undefined };
    if (tools === undefined) return makeClaudeDriver(peer, options);
    const hub = { url: new URL(".", tools.url).href, token: tools.token, timeoutMs: hubTimeoutMs };
    return makeClaudeDriver(peer, {
      ...options,
      checkClaims: (text) => makeClient(hub).checkClaims({ text }),
    });
  },
});
