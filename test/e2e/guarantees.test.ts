import { readFileSync } from "node:fs";
import { expect, it } from "vitest";

it("names only tests that exist in the page of guarantees", () => {
  const page = new URL("../../docs/guarantees.md", import.meta.url);
  const named = [...readFileSync(page, "utf8").matchAll(/\[([^\]]+)\]\(([^)]+\.test\.ts)\)/g)];
  expect(named).not.toEqual([]);
  const missing = named.filter(([, name, path]) => !readFileSync(new URL(path, page), "utf8").includes(name));
  expect(missing.map(([link]) => link)).toEqual([]);
});
