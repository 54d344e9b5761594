import { globSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join, resolve } from "node:path";
import { defineConfig } from "vitest/config";

/** Tests import any workspace entry by name and get its source, so they need no build and no dependency edge. */
const alias = globSync("{packages,apps}/*/package.json", { cwd: import.meta.dirname }).flatMap((file) => {
  const path = resolve(import.meta.dirname, file);
  const manifest = JSON.parse(readFileSync(path, "utf8"));
  return Object.entries<Record<string, string>>(manifest.exports).map(([subpath, targets]) => ({
    find: new RegExp(`^${manifest.name}${subpath.slice(1)}$`),
    replacement: join(dirname(path), targets["@runwarden/source"] ?? ""),
  }));
});

export default defineConfig({
  resolve: { alias },
  test: {
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // The end-to-end tests mostly wait, so even two cores have room for three files at once.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    projects: [
      // Loading Effect afresh for each file would take longer than the tests.
      { extends: true, test: { name: "unit", isolate: false, include: ["{packages,apps}/*/test/**/*.test.ts"] } },
      { extends: true, test: { name: "e2e", include: ["test/e2e/**/*.test.ts"] } },
      {
        extends: true,
        test: {
          name: "system",
          include: ["test/system/**/*.test.ts"],
          exclude: ["test/system/isolated/**"],
          testTimeout: 300_000,
        },
      },
      // Started by test/system/engines/run-isolated.ts, which takes the network away.
      {
        extends: true,
        test: { name: "isolated", include: ["test/system/isolated/**/*.test.ts"], testTimeout: 300_000 },
      },
    ],
  },
});
