import { defineCommand, option, repeated, toggle } from "../command-line/command.ts";
import { misuse } from "../command-line/failure.ts";
import { requireName } from "../command-line/name-flag.ts";
import { prepareHome, readLine, writePrivately } from "../home/home.ts";
import { looksLikeToken, runnerName, runnerNameFile } from "../home/identity.ts";
import { isLive, readRecord, writeRecord } from "../home/records.ts";
import { hubUrl, isOwnHub } from "../hub/address.ts";
import { logFormatFlag, logFormatOf, stopSignal } from "../service/process.ts";
import { serveRunner } from "../service/runner.ts";
import { runnerToken } from "../service/runner-token.ts";
import { show } from "../terminal/output.ts";

const tokenIn = (file: string, command: string): string => {
  const token = readLine(file);
  if (token && looksLikeToken(token)) return token;
  throw new Error(
    `${file} holds no token. Put one in it, and nothing else. On the hub's machine: ${command} token create runner NAME`,
  );
};

export const runnerCommand = defineCommand({
  flags: {
    hub: repeated("URL", "The hub. Default: RUNWARDEN_URL, or else the last one."),
    name: option("NAME", "This runner's name, which its token is bound to. Default: the last, or the host's."),
    force: toggle("Take the name from a live runner, and stop that runner's engines."),
    "token-file": option("FILE", "Read the token from here instead of RUNWARDEN_TOKEN."),
    "log-format": logFormatFlag,
    json: toggle("Print a JSON line on each connection."),
  },
  details: "On the hub's own machine it needs no token. Elsewhere the token is remembered once it has worked.",
  run: async ({ flags }, context) => {
    const { home, env, version } = context;
    const format = logFormatOf(flags["log-format"]);
    requireName("--name", flags.name);
    const hubs =
      flags.hub?.map((hub) => hubUrl(hub, "--hub")) ??
      (env.RUNWARDEN_URL ? [hubUrl(env.RUNWARDEN_URL, "RUNWARDEN_URL")] : readRecord(home, "runner")?.hubs);
    if (!hubs) throw misuse("Missing --hub URL: the address that the hub printed when it started.");
    const file = flags["token-file"];
    const given = file === undefined ? env.RUNWARDEN_TOKEN?.trim() || undefined : tokenIn(file, context.command);

    prepareHome(home);
    const name = flags.name ?? runnerName(home);
    const token = await runnerToken(context, { name, hubs, given });
    const isRemote = (): boolean => !hubs.some((url) => isOwnHub(home, url));
    const onConnected = (hub: string): void => {
      const own = readRecord(home, "hub");
      writeRecord(home, "runner", { hubs, name, pid: process.pid, token: isRemote() ? token : null });
      if (!(own?.runner && isLive(own))) writePrivately(runnerNameFile(home), name);
      show(flags.json, { runner: name, hub }, `Runner ${name} is connected to ${hub}.`);
    };
    await serveRunner(
      { home, env, name, version, hubs, remote: isRemote(), token, force: flags.force, onConnected },
      format,
      stopSignal().signal,
    );
  },
});
