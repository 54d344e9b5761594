import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { register, transportContract } from "@runwarden/testkit";
import { describe, it } from "vitest";
import { commandEngine } from "../src/engines/command.ts";
import { makeLauncher } from "../src/launch.ts";
import { scratchFolder, shell } from "./scratch.ts";

const open = async (emit) => {
  const dir = scratchFolder();
  const config = { name: "dev", engine: "command", dir, command: shell("cat > part && mv part taken") };
  const launcher = makeLauncher({ home: dir, env: { PATH: process.env.PATH } });
  const session = await commandEngine(config, launcher).open({ emit });
  const taken = join(dir, "taken");
  return {
    transport: session.transports()[0],
    received: () => (existsSync(taken) ? [readFileSync(taken, "utf8")] : []),
    close: () => session.close(0),
  };
};

describe("a command's stdin", () => register(it, transportContract({ open, quietMs: 50 })));
