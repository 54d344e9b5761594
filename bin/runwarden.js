#!/usr/bin/env node
// Any Node may run this file, so the CLI is imported only after the version check.
import { fileURLToPath } from "node:url";
import { launchCommand, nodeIsSupported, refuseWindows } from "./launch.js";

refuseWindows();

const args = process.argv.slice(2);
const bin = fileURLToPath(import.meta.url);
const command = launchCommand();

if (args[0] === "fetch-node" || !nodeIsSupported()) {
  const { fetchOrRelaunch } = await import("./old-node.js");
  await fetchOrRelaunch({ args, command, bin });
} else {
  // Unlike an import, this does not load every lazy part of the builtin first.
  process.getBuiltinModule("node:module").enableCompileCache();
  hideSqliteWarning();
  const { main } = await import(new URL("../dist/bin/index.js", import.meta.url).href);
  process.exitCode = await main({
    args,
    command,
    self: [process.execPath, bin],
    signals: () => import("./signals.js"),
  });
}

/**
 * Some supported Nodes still call `node:sqlite` experimental. Every other warning is printed as usual.
 * @returns {void}
 */
function hideSqliteWarning() {
  const printers = process.listeners("warning");
  process.removeAllListeners("warning").on("warning", (warning) => {
    if (warning.name === "ExperimentalWarning" && warning.message.startsWith("SQLite")) return;
    for (const print of printers) print(warning);
  });
}
