import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, it } from "vitest";

it("names the Node that it needs where there is no node:sqlite", async () => {
  const source = `
    import { createWarden } from ${JSON.stringify(new URL("../src/index.ts", import.meta.url))};
    await createWarden({ db: ":memory:" }).then((warden) => warden.close(), (e) => console.log(e.name, e.message));`;
  const flags = ["--no-experimental-sqlite", "--conditions=@runwarden/source", "--input-type=module"];
  const { stdout } = await promisify(execFile)(process.execPath, [...flags, "-e", source]);
  expect(stdout).toMatch(/^WardenError .*has no node:sqlite\. Use Node 22\.19/);
}, 60_000);
