// Every example, and every TypeScript or JavaScript snippet of these pages, is a whole program for a new project.
// One for Cloudflare Workers cannot run under Node.
import { globSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, it } from "vitest";
import { readManifest, root } from "../../scripts/workspace.js";
import { umbrellaFromTarball } from "./installed.ts";

const read = (file) => readFileSync(join(root, file), "utf8");

const examples = globSync("examples/*.{ts,mjs}", { cwd: root }).map((file) => ({
  file: basename(file),
  code: read(file),
}));

const snippets = globSync(["README.md", "docs/*.md"], { cwd: root })
  .flatMap((page) =>
    [...read(page).matchAll(/^```(ts|js|typescript|javascript)\n(.*?)^```/gms)].map(([, language, code], i) => ({
      file: `${basename(page, ".md")}-${i + 1}.${language.startsWith("t") ? "ts" : "mjs"}`,
      code,
    })),
  )
  .filter(({ code }) => !code.includes('from "cloudflare:'));

const mustPrint = {
  "1-verdicts.ts": /slow is working.*silent is stalled.*Close abandoned as interrupted.*can work: true.*"auto"/s,
  "2-embedded.ts": /Finished: fix the flaky test.*deploy-7 is working/s,
  "4-tools.ts": /list_subordinates .*"canWork":true.*was handed to coder.*lead handed over to support/s,
  "3-effect.ts": /nightly is working.*Written: .*runs/s,
  "5-ports.ts": /Told: .*consent.*Filed: https:\/\/tickets.example\/acme\/app\/1 The login test is flaky/s,
  "embedding-1.ts": /^Greeted\. Ended\. Completed/,
  "reports-1.ts": /^false-stall Run r-1 is open and working: it is not stalled\./,
  "verdicts-1.ts": /^working\nstalled\nwaiting\n$/,
  "verdicts-2.ts": /^no_activity\n$/,
  "verdicts-3.ts": /^true\nqueue\n$/,
  "README-1.ts": /^Ended. Completed, not verified. It said: “Fixed it.”/,
};

it("finds the examples and the guide's snippets", () => {
  expect([...examples, ...snippets].map(({ file }) => file)).toEqual(expect.arrayContaining(Object.keys(mustPrint)));
  expect(snippets.map(({ file }) => file)).toContain("embedding-1.ts");
});

it.each([...examples, ...snippets])(
  "$file compiles, runs and exits against the installed package",
  async ({ file, code }) => {
    const project = await umbrellaFromTarball();
    if (code.includes('from "ai"'))
      await project.run("npm", "install", "--no-audit", "--no-fund", `ai@${readManifest(root).devDependencies.ai}`);
    project.write(file, code);
    expect(await project.typeCheck("--types", "node", "--skipLibCheck", "--allowJs", "--checkJs", file)).toBe("");
    const printed = await project.run("node", file);
    if (file in mustPrint) expect(printed).toMatch(mustPrint[file]);
  },
  900_000,
);
