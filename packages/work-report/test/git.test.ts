/** The runner's tests read real repositories. These hold the shapes and sizes that are slow or hard to make there. */
import { changedFiles, pathsToRead, readCommits, readLineCounts, readStatus } from "@runwarden/work-report/git";
import { expect, it } from "vitest";
import { madeUp } from "./made-up-secrets.ts";

const id = "3f786850e387550fdab836ed7e6dc881de23001b";
const output = (...records) => records.map((record) => `${record}\0`).join("");
const asGitGives = (text) => Buffer.from(text).toString("latin1");

it("reads each kind of status record, with the spaces in its path", () => {
  const status = readStatus(
    output(
      `# branch.oid ${id}`,
      "# branch.head main",
      `1 .M N... 100644 100644 100644 ${id} ${id} src/my file.ts`,
      `1 .D N... 100644 100644 000000 ${id} ${id} gone.ts`,
      `1 D. N... 100644 000000 000000 ${id} ${id} unstaged.ts`,
      `1 .M S.M. 160000 160000 160000 ${id} ${id} vendor/lib`,
      `u UD N... 100644 100644 000000 100644 ${id} ${id} ${id} in conflict.ts`,
      "? D notes.txt",
    ),
  );
  expect(status.head).toBe(id);
  expect([...status.dirty]).toEqual([
    ["src/my file.ts", { deleted: false, submodule: "N..." }],
    ["gone.ts", { deleted: true, submodule: "N..." }],
    ["unstaged.ts", { deleted: false, submodule: "N..." }],
    ["vendor/lib", { deleted: false, submodule: "S.M." }],
    ["in conflict.ts", { deleted: false, submodule: "N..." }],
    ["D notes.txt", { deleted: false, submodule: "" }],
  ]);
});

it("finds no head before the first commit, whatever a file is called", () =>
  expect(readStatus(output("# branch.oid (initial)", `? # branch.oid ${id}`)).head).toBeUndefined());

it("reads line counts, and none for a binary file", () =>
  expect([...readLineCounts(output("12\t0\ta\tb.ts", "-\t-\tlogo.png"))]).toEqual([
    ["a\tb.ts", { added: 12, removed: 0 }],
    ["logo.png", {}],
  ]));

it("reads commits as UTF-8, and counts those that were not listed", () => {
  const listed = asGitGives(`commit ${id}\nsubject Répare l’été\ncommit abc123\nsubject \n`);
  const commits = [
    { id, subject: "Répare l’été" },
    { id: "abc123", subject: "" },
  ];
  expect([readCommits(listed, 2), readCommits(listed, 7)]).toStrictEqual([{ commits }, { commits, moreCommits: 5 }]);
});

it.each([
  ["a file of 4 MB, and no larger one", [4_000_001, 4_000_000], [1]],
  ["an empty file, and no folder", [undefined, 0], [1]],
  ["32 MB in all", [...Array(7).fill(4_000_000), 3_000_000, 1_000_001, 1_000_000], [0, 1, 2, 3, 4, 5, 6, 7, 9]],
  ["2,000 files", Array(2_001).fill(1), [...Array(2_000).keys()]],
])("reads %s", (_, sizes, chosen) => {
  const stamps = new Map(sizes.map((bytes, at) => [`${at}`, { bytes }]));
  const dirty = new Map([["vanished", {}], ...stamps]);
  expect([...pathsToRead(dirty, stamps)].map(Number)).toEqual(chosen);
});

const snapshot = ({ read = [], unread = [], versions = {} }) => ({
  dirty: new Map([...read, ...unread].map((path) => [path, {}])),
  read: new Set(read),
  stamps: new Map(Object.entries(versions).map(([path, version]) => [path, { version }])),
});

it("gives the run its own changes, with lines only for files that both looks read", () => {
  const before = snapshot({
    read: ["kept"],
    unread: ["big-kept", "shrunk"],
    versions: { kept: 1, "big-kept": 1, shrunk: 1 },
  });
  const after = snapshot({
    read: ["kept", "edited", "shrunk"],
    unread: ["big-kept", "big-new"],
    versions: { kept: 1, "big-kept": 1, shrunk: 2, edited: 1, "big-new": 1 },
  });
  const differing = ["kept", "committed", "edited", "shrunk"];
  const lines = new Map(differing.map((path) => [path, { added: 3, removed: 1 }]));
  expect(changedFiles(before, after, differing, lines)).toStrictEqual({
    files: [
      { path: "committed", added: 3, removed: 1 },
      { path: "edited", added: 3, removed: 1 },
      { path: "shrunk" },
      { path: "big-new" },
    ],
    uncommitted: 3,
  });
});

it("lists 500 files and counts the rest, with each name decoded and masked", () => {
  const names = ["\ufeffété.ts", madeUp("ghp_{a36}.txt"), ...Array.from({ length: 501 }, (_, at) => `${at}.ts`)];
  const { files, moreFiles } = changedFiles(snapshot({}), snapshot({}), names.map(asGitGives), new Map());
  expect(files.slice(0, 2)).toEqual([{ path: "\ufeffété.ts" }, { path: "[redacted].txt" }]);
  expect([files.length, moreFiles]).toEqual([500, 3]);
});
