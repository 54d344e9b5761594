import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";

it("passes sound adapters and fails broken ones under node:test", async () => {
  const args = [
    "--conditions=@runwarden/source",
    "--test-reporter=tap",
    join(import.meta.dirname, "under-node-test.ts"),
  ];
  const { code, stdout } = await promisify(execFile)(process.execPath, args).catch((failure) => failure);
  expect(code).toBe(1);
  expect(stdout.match(/^(not )?ok .*/gm)).toEqual([
    "ok 1 - a sound store",
    "ok 2 - a sound transport",
    "not ok 3 - a store with no recheck",
    "not ok 4 - a transport that acknowledges before it writes",
    "not ok 5 - a transport that falls through on a timeout",
  ]);
  expect(stdout).toMatch(/^ +ok \d+ - applies all of a change set or none/m);
  expect(stdout).toMatch(/^ +not ok \d+ - refuses a put, delete or check of a record that changed/m);
  expect(stdout).toMatch(/^ +not ok \d+ - calls nothing consumed before the recipient has read it/m);
  expect(stdout).toMatch(/^ +not ok \d+ - neither refuses nor repeats a write that went unanswered/m);
});
