/**
 * Installs the engines, then runs test/system/isolated in a network namespace that has only loopback, with an empty
 * environment, a fresh HOME and its own tmux socket folder. Arguments go to vitest.
 */
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { engineCache, install, installedNames, sdkNames } from "./install.ts";
import { linkSystemPrograms } from "./isolation.ts";

for (const engine of [...installedNames, ...sdkNames]) install(engine);

const root = resolve(import.meta.dirname, "../../..");
const home = mkdtempSync(join(tmpdir(), "rw-"));
const bin = join(home, "bin");
linkSystemPrograms(bin);

const namespaces = process.getuid?.() === 0 ? ["--net"] : ["--net", "--map-root-user"];
const vitest = ["node", "node_modules/vitest/vitest.mjs", "run", "--project", "isolated", ...process.argv.slice(2)];
const { status, error } = spawnSync(
  "unshare",
  [...namespaces, "sh", "-c", 'ip link set lo up && exec "$@"', "sh", ...vitest],
  {
    cwd: root,
    stdio: "inherit",
    env: {
      PATH: bin,
      HOME: home,
      TMPDIR: home,
      TMUX_TMPDIR: home,
      LANG: "C.UTF-8",
      NO_COLOR: "1",
      RUNWARDEN_TEST_ENGINES: engineCache,
    },
  },
);
rmSync(home, { recursive: true, force: true, maxRetries: 3 });
if (error) throw new Error("The isolated tests need Linux, with unshare and ip.", { cause: error });
process.exitCode = status ?? 1;
