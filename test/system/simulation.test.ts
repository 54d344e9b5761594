import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { it } from "vitest";

// In processes of their own, where no module loader of the test runner slows them.
it.concurrent.for([1, 101, 201])("keeps every promise in a hundred seeds from %i", async (from, { expect }) => {
  const script = join(import.meta.dirname, "../../scripts/simulate.js");
  const args = ["--conditions=@runwarden/source", script, "--from", `${from}`, "--seeds", "100"];
  const { stdout } = await promisify(execFile)(process.execPath, args).catch((failure) => failure);
  expect(stdout).toBe("100 of 100 passed.\n");
});
