import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { takeFileLock, withFileLock } from "../src/file-lock.ts";

const lockPath = () => {
  const dir = mkdtempSync(join(tmpdir(), "runwarden-lock-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  return join(dir, "new folder", "a.lock");
};

it("has one holder at a time", () => {
  const path = lockPath();
  const release = takeFileLock(path);
  expect(takeFileLock(path)).toBeUndefined();
  release();
  expect(withFileLock(path, () => [takeFileLock(path)])).toEqual([undefined]);
});

it("is released by work that throws", () => {
  const path = lockPath();
  expect(() => withFileLock(path, () => JSON.parse("{"))).toThrow(SyntaxError);
  expect(withFileLock(path, () => "taken")).toBe("taken");
});
