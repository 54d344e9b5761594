// Rewrites api/ from the built types. With --check it writes nothing, and fails if the public API has changed.
import { readFileSync, rmSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { apiReports } from "./api-report.js";
import { writeChanged } from "./outputs.js";
import { filesUnder, readWorkspace, umbrellaEntries } from "./workspace.js";

const entries = [...umbrellaEntries(readWorkspace(process.cwd()))].filter(([subpath]) => subpath !== ".");
const types = entries.map(([, { owner, output }]) => resolve("dist", owner.name, output.replace(/\.js$/, ".d.ts")));
const reports = apiReports(types, resolve("dist"));
const built = new Map(
  entries.map(([subpath], i) => [resolve("api", `${subpath.slice(2).replaceAll("/", ".")}.txt`), reports[i] ?? ""]),
);
const committed = new Map(filesUnder(join(process.cwd(), "api")).map((file) => [file, readFileSync(file, "utf8")]));

if (process.argv.includes("--check")) {
  for (const file of new Set([...built.keys(), ...committed.keys()])) {
    const [before = [], after = []] = [committed, built].map((side) => side.get(file)?.trim().split("\n\n"));
    if (built.get(file) === committed.get(file)) continue;
    console.error(`${relative(".", file)} does not match the build. If the change is meant, run \`npm run api\`.`);
    for (const gone of before.filter((each) => !after.includes(each))) console.error(`  - ${gone.split("\n")[0]}`);
    for (const added of after.filter((each) => !before.includes(each))) console.error(`  + ${added.split("\n")[0]}`);
    process.exitCode = 1;
  }
} else {
  for (const file of committed.keys()) if (!built.has(file)) rmSync(file);
  writeChanged(built);
}
