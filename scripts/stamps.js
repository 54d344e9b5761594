import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { filesUnder, readWorkspace, root } from "./workspace.js";

/**
 * @typedef {object} Stamp
 * @property {boolean} current whether a step's inputs are as they were when it last succeeded
 * @property {(step: () => Promise<void>) => Promise<void>} renew runs the step; if it fails, no inputs are current
 */

/** @type {(path: string, inputs: string[]) => Stamp} */
function stamp(path, inputs) {
  const hash = createHash("sha256");
  for (const file of inputs) hash.update(`${file}\0`).update(readFileSync(file));
  const digest = hash.digest("hex");
  return {
    current: existsSync(path) && readFileSync(path, "utf8") === digest,
    renew: async (step) => {
      rmSync(path, { force: true });
      await step();
      writeFileSync(path, digest);
    },
  };
}

/** @returns {string[]} */
const manifests = () => [
  ...["package.json", "pnpm-lock.yaml", "pnpm-workspace.yaml"].map((file) => join(root, file)),
  ...readWorkspace().map(({ dir }) => join(dir, "package.json")),
];

/** @returns {Stamp} */
export const installStamp = () => stamp(join(root, "node_modules/.installed"), manifests());

/** @returns {Stamp} */
export const buildStamp = () =>
  stamp(join(root, "dist/.built"), [
    ...manifests(),
    join(root, "tsconfig.base.json"),
    ...filesUnder(join(root, "bin")),
    ...filesUnder(join(root, "scripts")),
    ...readWorkspace().flatMap(({ dir }) => filesUnder(join(dir, "src"))),
  ]);
