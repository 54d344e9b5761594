// npm runs this before it packs the root or installs it from git, perhaps on Node 20. It readies the usual build.
import { existsSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { readWorkspace, root } from "./workspace.js";

// pnpm also runs it after every install in a checkout, where `npm start` and `npm test` do the building.
const { npm_execpath: client = "", npm_command: command } = process.env;
if (basename(client).startsWith("pnpm") && command !== "pack" && command !== "publish") process.exit();

rmSync(join(root, "dist"), { recursive: true, force: true });
if (existsSync(join(root, "node_modules"))) {
  // For a git URL npm has installed the tools, but it does not link a pnpm workspace.
  for (const { dir, manifest } of existsSync(join(root, "node_modules/.pnpm")) ? [] : readWorkspace()) {
    const link = join(root, "node_modules", manifest.name);
    mkdirSync(dirname(link), { recursive: true });
    if (!existsSync(link)) symlinkSync(dir, link, "junction");
  }
  await import("./build.js");
} else {
  await import("./task.js");
}
