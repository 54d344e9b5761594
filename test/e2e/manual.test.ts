import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { defaultRunPolicy } from "@runwarden/run-health/plain";
import { defaultTimings } from "@runwarden/supervisor/internal";
import { expect, it } from "vitest";

const root = resolve(import.meta.dirname, "../..");
const read = (path) => readFileSync(join(root, path), "utf8");
const withoutCode = (page) => read(page).replace(/^```.*?^```/gms, "");
const pages = globSync(["*.md", "docs/*.md", "examples/*.md", "{apps,packages}/*/README.md"], { cwd: root });

const links = pages.flatMap((page) =>
  [...withoutCode(page).matchAll(/\[([^\]]+)\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].map(
    ([, text, path, anchor]) => ({
      page,
      text,
      target: path ? join(dirname(page), path) : page,
      anchor,
    }),
  ),
);

const anchorsIn = (page) =>
  [...withoutCode(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

it("links only to files and headings that exist", () => {
  expect(links.filter(({ anchor }) => anchor)).not.toEqual([]);
  const isBroken = ({ target, anchor }) =>
    !existsSync(join(root, target)) || (anchor && !anchorsIn(target).includes(anchor));
  expect(links.filter(isBroken)).toEqual([]);
  const named = pages.flatMap((page) => read(page).match(/\bdocs\/[\w-]+\.md/g) ?? []);
  expect(named.filter((path) => !pages.includes(path))).toEqual([]);
});

it("names only tests that exist in the page of guarantees", () => {
  const named = links.filter(({ page, target }) => page === "docs/guarantees.md" && target.endsWith(".test.ts"));
  expect(named).not.toEqual([]);
  expect(named.filter(({ text, target }) => !read(target).includes(text))).toEqual([]);
});

it.each([
  ["docs/verdicts.md", defaultRunPolicy],
  ["docs/configuration.md", defaultTimings],
])("names each of its settings in %s", (page, defaults) => {
  expect(Object.keys(defaults).filter((key) => !read(page).includes(`\`${key}\``))).toEqual([]);
});
