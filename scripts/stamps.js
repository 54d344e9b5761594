// A stamp is a file that holds the digest of a step's inputs, as they were when the step last succeeded.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { filesUnder, readWorkspace, root } from "./workspace.js";

/** @typedef {{path: string, digest: string, current: boolean}} Stamp */

/** @type {(name: string, inputs: string[]) => Stamp} */
function stamp(name, inputs) {
  const manifests = ["package.json", "pnpm-lock.yaml", "pnpm-workspace.yaml", ...inEachPackage("package.json")];
  const sum = createHash("sha256");
  for (const file of [...manifests, ...inputs].flatMap((input) => filesUnder(resolve(root, input)))) {
    sum.update(`${file}\0`).update(readFileSync(file));
  }
  const [path, digest] = [resolve(root, name), sum.digest("hex")];
  return { path, digest, current: existsSync(path) && readFileSync(path, "utf8") === digest };
}

/** @type {(name: string) => string[]} */
const inEachPackage = (name) => readWorkspace().map(({ dir }) => resolve(dir, name));

const buildTools = ["scripts", "tsconfig.json", "tsconfig.base.json", "apps/hub/page-files.js"];

export const installStamp = () => stamp("node_modules/.installed", []);
export const buildStamp = () => stamp("dist/.built", [...buildTools, ...inEachPackage("src")]);
