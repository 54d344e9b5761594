// Rewrites the derived fields of every package.json. With --check it writes nothing, and fails if one has drifted.
import { writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { expectedManifests } from "./manifests.js";
import { readManifest } from "./workspace.js";

const check = process.argv.includes("--check");
for (const [dir, manifest] of expectedManifests(process.cwd())) {
  const text = `${JSON.stringify(manifest, null, 2)}\n`;
  // Compared with a plain parse, in which an undefined field is absent.
  if (isDeepStrictEqual(JSON.parse(text), readManifest(dir))) continue;
  const file = relative(".", join(dir, "package.json"));
  if (check) process.exitCode = 1;
  else writeFileSync(file, text);
  console.error(check ? `${file} is out of step with the workspace: run \`npm run sync\`.` : `Rewrote ${file}.`);
}
