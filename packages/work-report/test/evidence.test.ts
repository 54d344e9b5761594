import { describeRun, runCard, workSummary, workVerdict } from "@runwarden/work-report/plain";
import { expect, it } from "vitest";
import { NOW, working } from "./fixtures.ts";

const file = { path: "a.ts", added: 1, removed: 0 };
const commit = { id: "c0ffee", subject: "Fix" };
const check = (ended, more) => ({ check: { command: "npm test", ended, ...more } });

it.each([
  [check("passed", { exitCode: 0 }), "verified"],
  [check("passed", { exitCode: 1 }), "unverified"],
  [check("failed", { exitCode: 1 }), "refuted"],
  [check("timed_out", { exitCode: 0 }), "unverified"],
  [check("could_not_run"), "unverified"],
  [check("stopped"), "unverified"],
  [{ answer: "Verified: all tests pass.", commits: [commit] }, "unverified"],
])("takes only the check's word: %j is %s", (evidence, done) => expect(workVerdict(evidence).done).toBe(done));

it.each([
  [{}, []],
  [{ folderRead: false, files: [] }, []],
  [{ files: [], commits: [] }, ["no_changes"]],
  [{ files: [], commits: [commit] }, []],
  [{ files: [file], uncommitted: 1 }, ["uncommitted"]],
  [{ toolCalls: 0 }, ["no_tool_used"]],
  [{ deniedTools: ["Bash"], leftRunning: ["vite"] }, ["denied_tools", "left_running"]],
  [{ delegationsOpen: 1, sharedFolder: true }, ["delegations_open", "shared_folder"]],
  [{ toolCalls: 1, uncommitted: 0, deniedTools: [], leftRunning: [], delegationsOpen: 0, sharedFolder: false }, []],
  [{ answer: " \n" }, ["empty_answer"]],
  [{ answer: "Done.\n\n**Shall I push?**\r\n" }, ["ends_with_question"]],
  [{ answer: "Which one?\n1. SQLite\n2. PostgreSQL" }, ["ends_with_question"]],
  [{ answer: "Two things:\n- Tests\n- Which port?" }, ["ends_with_question"]],
  [{ answer: "Which one?\n(a) SQLite\n- PostgreSQL\n10. Neither" }, ["ends_with_question"]],
  [{ answer: "Which one?\nI took option 1. It works." }, []],
  [{ answer: "Why did it fail? A typo. Fixed." }, []],
  [{ answer: "The type is now `string?`" }, []],
])("finds in %j the caveats %j", (evidence, caveats) => expect(workVerdict(evidence).caveats).toEqual(caveats));

it.each([
  [
    "completed",
    { ...check("passed"), commits: [commit, commit], files: [file], moreFiles: 4 },
    "Completed, verified: `npm test` passed. 2 commits, 5 files. It said: “Words”",
  ],
  [
    "completed",
    { files: [], answer: "Which?" },
    "Completed, not verified. It changed nothing, and ended with a question. It said: “Words”",
  ],
  [
    "failed",
    { ...check("failed"), files: [file], uncommitted: 1 },
    "Failed, refuted: `npm test` failed. 1 file. It left work uncommitted. Outcome: “Words”",
  ],
  ["completed", { answer: "" }, "Completed, not verified. It gave no answer. Outcome: “Words”"],
  ["completed", { deniedTools: ["Bash"] }, "Completed, not verified. It was denied a tool. Outcome: “Words”"],
  ["completed", { leftRunning: ["vite"] }, "Completed, not verified. It left a process running. Outcome: “Words”"],
  [
    "completed",
    { toolCalls: 0, delegationsOpen: 1, sharedFolder: true },
    "Completed, not verified. It used no tool, left delegated work open, and shared its folder with another run. " +
      "It said: “Words”",
  ],
  ["completed", { commits: [commit], moreCommits: 100 }, "Completed, not verified. 101 commits. It said: “Words”"],
  ["failed", { check: { ended: "could_not_run" } }, "Failed: the check could not run. Outcome: “Words”"],
  ["cancelled", check("stopped"), "Cancelled: `npm test` was cut short. Outcome: “Words”"],
  ["failed", check("timed_out"), "Failed: `npm test` timed out. Outcome: “Words”"],
  ["failed", check("passed"), "Failed, although `npm test` passed. Outcome: “Words”"],
  ["failed", check("failed", { command: "x`\n<b>" }), "Failed, refuted: `x' ‹b›` failed. Outcome: “Words”"],
])("says of a %s run with %j how it went", (status, evidence, words) => {
  const run = { ...working, status, outcome: "Words", work: workSummary(evidence) };
  expect(runCard(run, NOW)).toMatchObject({ ...workVerdict(evidence), outcome: words });
  expect(describeRun(run, NOW)).toContain(`Ended. ${words}.`);
});

it("gives no verdict while a run is open, and unverified to one that ended with no evidence", () => {
  const work = workSummary({ ...check("passed"), files: [] });
  expect(runCard({ ...working, work }, NOW)).toMatchObject({ done: null, caveats: [] });
  expect(runCard({ ...working, status: "completed" }, NOW)).toMatchObject({ done: "unverified", caveats: [] });
});
