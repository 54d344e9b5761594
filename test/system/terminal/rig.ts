/** A private tmux server, a Runwarden home, and terminal engines opened on them. All end with the test. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describePane, makeLauncher } from "@runwarden/runner/cli";
import { expect, onTestFinished, vi } from "vitest";
import { engineFactories } from "../../../apps/runner/src/engines/index.ts";

export const cli = [process.execPath, "--conditions=@runwarden/source", join(import.meta.dirname, "cli.ts")];

export const until = (check) => vi.waitFor(check, { timeout: 45_000, interval: 100 });

export const openEngine = async (engine, listener = (_event) => {}) => {
  const events = [];
  const session = await engine.open({ emit: (event) => events.push(event) && listener(event) });
  onTestFinished(() => session.close(0));
  const tiers = () => session.transports().map(({ tier }) => tier);
  const transport = (tier = tiers()[0]) => session.transports().find((transport) => transport.tier === tier);
  const send = (id, text, tier?) => transport(tier).send({ id, text });
  return {
    session,
    events,
    tiers,
    transport,
    send,
    /** Sends again while the message is held, as the hub does. */
    deliver: async (id, text, tier?) => {
      let sent: { result: string };
      await until(async () => {
        sent = await send(id, text, tier);
        if (sent.result === "held") throw new Error(JSON.stringify(sent));
      });
      return sent;
    },
    saw: (event) => until(() => expect(events).toContainEqual(expect.objectContaining(event))),
  };
};

export const makeRig = (given: { env?: Record<string, string>; dir?: string } = {}) => {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "t-")));
  const [home, tmuxSocket, log] = [join(root, "rw"), join(root, "tmux"), join(root, "log")];
  const dir = given.dir ?? root;
  const env = { PATH: process.env.PATH, HOME: root, LANG: "C.UTF-8", ...given.env, RUNWARDEN_HOME: home };
  const tmux = (...args) =>
    execFileSync("tmux", ["-u", "-f", "/dev/null", "-S", tmuxSocket, ...args], { env, encoding: "utf8" }).trimEnd();
  const startServer = () => tmux("new-session", "-d", "-s", "keeper", "sleep", "3600");
  startServer();
  onTestFinished(() => {
    tmux("kill-server");
    rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  });
  const launcher = makeLauncher({ home, env });
  const screen = (pane) => tmux("capture-pane", "-p", "-t", pane);
  let sessions = 0;

  return {
    root,
    home,
    env,
    launcher,
    tmux,
    tmuxSocket,
    startServer,
    screen,
    promptProgram: [process.execPath, join(import.meta.dirname, "prompt-program.ts"), log],
    /** What the prompt program was given. A line that it is still writing has no end yet, and is left out. */
    submitted: () =>
      (existsSync(log) ? readFileSync(log, "utf8").split("\n").slice(0, -1) : []).map((line) => JSON.parse(line)),
    shows: (pane, text) => until(() => expect(screen(pane)).toMatch(text)),
    start: (argv, name = `s${++sessions}`) =>
      tmux("new-session", "-dP", "-F", "#{pane_id}", "-s", name, "-x", "100", "-y", "30", "-c", dir, "env", ...argv),
    type: (pane, text) => tmux("send-keys", "-t", pane, "-l", text),
    press: (pane, key) => tmux("send-keys", "-t", pane, key),
    describe: (pane) => describePane({ pane, tmuxSocket, env }),
    open: (config, listener?) =>
      openEngine(engineFactories[config.engine]({ name: "ada", dir, ...config }, launcher), listener),
  };
};
