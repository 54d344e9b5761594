import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { expect, it } from "vitest";
import { makeLauncher } from "../src/launch.ts";
import { scratchFolder } from "./scratch.ts";

/** ssh reads its user's real home whatever HOME says, so a script gives what `ssh -G` prints for one alias. */
const ssh = `#!/bin/sh
[ "$1" = -G ] || exit 1
[ "$2" = work ] && host=github.com || host=$2
printf 'host %s\\nuser git\\nhostname %s\\nport 22\\n' "$2" "$host"`;

const repositoryOf = async (remotes, { afterwards = "", githubUrl = undefined, variables = {} } = {}) => {
  const dir = scratchFolder();
  writeFileSync(`${dir}/ssh`, ssh, { mode: 0o755 });
  const env = { PATH: `${dir}:${process.env.PATH}`, HOME: dir, ...variables };
  const adds = Object.entries(remotes).map(([name, address]) => `git remote add ${name} ${address};`);
  execFileSync("sh", ["-ec", `git init -q -b main; ${adds.join("")} ${afterwards}`], { cwd: dir, env });
  const launcher = makeLauncher({ home: dir, env, githubUrl });
  return (await launcher.readiness({ name: "dev", engine: "command", dir }, "sh")).repository;
};

it.each([
  ["https://user:secret@github.com/acme/shop.js.git/", "acme/shop.js"],
  ["ssh://git@ssh.github.com:443/acme/shop", "acme/shop"],
  ["git@GitHub.com:acme/shop.git", "acme/shop"],
  ["work:acme/shop.git", "acme/shop"],
  ["https://work/acme/shop.git", undefined],
  ["git@gitlab.com:acme/shop.git", undefined],
  ["https://gitlab.com/acme/shop.git", undefined],
  ["https://github.com@github.com.example.org/acme/shop", undefined],
  ["/srv/acme/shop.git", undefined],
  ["../acme/shop", undefined],
])("reads the remote %s as %s", async (origin, repository) => {
  expect(await repositoryOf({ origin })).toBe(repository);
});

it.each([
  [{ githubUrl: "https://git.example.com/api/v3/" }, "git.example.com"],
  [{ githubUrl: "https://api.acme.ghe.com" }, "acme.ghe.com"],
  [{ variables: { GH_HOST: "git.example.com" } }, "git.example.com"],
])("counts the Enterprise's host alone, given %j", async (options, host) => {
  const remotes = { origin: "git@github.com:public/shop", inside: `https://${host}/acme/shop` };
  expect(await repositoryOf(remotes, options)).toBe("acme/shop");
});

it("keeps to origin whichever fork the branch tracks, and guesses none among forks", async () => {
  const forks = { ada: "git@github.com:ada/shop", bob: "git@github.com:bob/shop" };
  const afterwards = "git config branch.main.remote ada";
  expect(await repositoryOf({ ...forks, origin: "git@github.com:acme/shop" }, { afterwards })).toBe("acme/shop");
  expect(await repositoryOf({ ...forks, upstream: "git@github.com:acme/shop" }, { afterwards })).toBe("acme/shop");
  expect(await repositoryOf(forks, { afterwards })).toBeUndefined();
});
