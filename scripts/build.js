// The build of a checkout that pnpm has installed: turbo builds the packages that changed.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { setUpWith } from "../bin/relaunch.js";
import { requirePurity } from "./purity.js";
import { assembleUmbrella } from "./umbrella.js";
import { readWorkspace, root } from "./workspace.js";

requirePurity();
// turbo restores cached outputs over whatever is there, which would keep the files of another build.
for (const { dir } of readWorkspace()) rmSync(join(dir, "dist"), { recursive: true, force: true });
await setUpWith(join(root, "node_modules/.bin/turbo"), ["run", "build", "--output-logs=errors-only"], {
  cwd: root,
  env: { ...process.env, TURBO_TELEMETRY_DISABLED: "1", BUILD_NODE_VERSION: process.version },
}).catch(() => process.exit(1));
await assembleUmbrella({ keepOldChunks: true });
