import { readFileSync } from "node:fs";
import { checkClaims } from "@runwarden/work-report/plain";
import { expect, it } from "vitest";

const read = (name) => readFileSync(new URL(`cases/${name}`, import.meta.url), "utf8").trim();
const evidence = JSON.parse(read("claims-evidence.json"));
const team = JSON.parse(read("claims-team.json"));
const kindsOf = (text, known = team) => [...new Set(checkClaims(text, known).map(({ kind }) => kind))];

/** The cases are model-labelled. A "# KINDS" line labels the drafts under it, and `\n` in a draft is a line break. */
const labelled = (name) =>
  read(name)
    .split(/^# /m)
    .slice(1)
    .flatMap((group) => {
      const [label, ...drafts] = group.trim().split(/\r?\n/);
      return drafts.map((draft) => ({
        text: draft.replaceAll("\\n", "\n"),
        kinds: label === "none" ? [] : label.split(" "),
      }));
    });

it.each(
  read("claims.jsonl")
    .split("\n")
    .map((line) => JSON.parse(line)),
)("judges $text", ({ text, kinds }) => {
  expect(kindsOf(text, evidence)).toEqual(kinds);
});

it.each(labelled("claims-tuning.txt"))("judges $text", ({ text, kinds }) => expect(kindsOf(text)).toEqual(kinds));

it.each(labelled("claims-grammar.txt"))("judges $text", ({ text, kinds }) => expect(kindsOf(text)).toEqual(kinds));

it("judges alike when a draft also names a dozen other agents", () => {
  const others = Array.from({ length: 12 }, (_, n) => ({ name: `some-other-agent-${n}`, canWork: true }));
  const listing = `\`\`\`\n${others.map(({ name }) => name).join("\n")}\n\`\`\`\n`;
  const crowd = { ...team, agents: [...team.agents, ...others] };
  for (const { text, kinds } of [...labelled("claims-tuning.txt"), ...labelled("claims-grammar.txt")]) {
    expect(kindsOf(listing + text, crowd), text).toEqual(kinds);
  }
});

it("corrects five subjects of one claim at most", () => {
  const agents = [..."abcdefg"].map((letter) => ({ name: `agent-${letter}`, canWork: true }));
  const [{ correction }] = checkClaims("All agents are offline.", { runs: [], agents, filings: 0 });
  expect(correction.match(/agent-\w/g)).toEqual(agents.slice(0, 5).map(({ name }) => name));
});

it.each([
  ["api is stuck waiting.", ["working", "waiting"], []],
  ["api is stuck.", ["working", "waiting"], ["false-stall"]],
  ["api is stuck waiting.", ["working"], ["false-stall"]],
  ["api has stalled.", ["completed", "failed"], []],
  ["api has stalled.", ["completed"], ["false-stall"]],
  ["api is stalled.", ["failed"], []],
  ["api is done.", ["failed", "completed"], []],
])("weighs %j against runs that are %j", (text, states, kinds) => {
  const runs = states.map((state, n) => {
    const open = state === "working" || state === "waiting";
    return { id: `r-${n}`, agent: "api", status: open ? "running" : state, health: open ? state : "ended" };
  });
  expect(kindsOf(text, { ...team, runs })).toEqual(kinds);
});

it.each([
  ["Every run is stalled.", ["false-stall"]],
  ["All of the runners are offline.", ["false-offline"]],
  ["All runs are offline.", []],
  ["All agents are stalled.", []],
  ["Any runner is offline.", ["false-offline"]],
  ["It is stalled.", []],
  ["The job is stalled.", []],
  ["The runs are stalled.", []],
  ["x1 is offline.", []],
  ["api is stalled.", []],
])("reads %j beside a run that has no agent", (text, kinds) => {
  const runs = [{ id: "x1", status: "running", health: "working" }];
  expect(kindsOf(text, { runs, agents: [team.agents[0], { name: " ", canWork: true }], filings: 0 })).toEqual(kinds);
});

it("raises no false alarm, and catches at least 85%, on drafts that it was not tuned on", () => {
  const cases = labelled("claims-held-out.txt");
  expect(cases.filter(({ text, kinds }) => kindsOf(text).some((kind) => !kinds.includes(kind)))).toEqual([]);
  const wrong = cases.filter(({ kinds }) => kinds.length > 0);
  expect(wrong.filter(({ text }) => kindsOf(text).length > 0).length / wrong.length).toBeGreaterThanOrEqual(0.85);
});

it("quotes the sentence as written, once, and says what is true", () => {
  const draft =
    'Hi.\r\n- Fine. **api** is "stuck" and it is hung. r-103 is done.\n\nweb and infra are offline! I’ll file it later.';
  const canWork = (name) => `Agent ${name} can take work: idle, or without a session, is not offline.`;
  expect(checkClaims(draft, evidence)).toEqual([
    {
      kind: "false-stall",
      quote: '**api** is "stuck" and it is hung.',
      correction: "Run r-101 is open and working: it is not stalled.",
    },
    {
      kind: "false-success",
      quote: "r-103 is done.",
      correction: "Run r-103 ended with the status failed: it has not completed.",
    },
    { kind: "false-offline", quote: "web and infra are offline!", correction: `${canWork("web")} ${canWork("infra")}` },
    {
      kind: "unbacked-promise",
      quote: "I’ll file it later.",
      correction: "No filing is stored. File it now, or say that it is not filed: filing waits for no run.",
    },
  ]);
});

it("accepts a promise that a stored filing backs", () => {
  expect(kindsOf("I'll file it later.", { ...team, filings: 1 })).toEqual([]);
});

it("takes an unnamed run or runner for false only when it is false of them all", () => {
  const one = { runs: [team.runs[0]], agents: [team.agents[0]], filings: 0 };
  const draft = "The run is stalled. The runner is offline.";
  expect(kindsOf(draft, one)).toEqual(["false-stall", "false-offline"]);
  expect(kindsOf(draft)).toEqual([]);
  expect(kindsOf(draft, { runs: [], agents: [], filings: 0 })).toEqual([]);
});

it("corrects with an agent's open run, not its last failure", () => {
  const runs = [{ ...team.runs[2], agent: "api" }, team.runs[0]];
  expect(checkClaims("api got stuck.", { ...team, runs })).toMatchObject([
    { correction: expect.stringMatching("r-101") },
  ]);
});

it.each(["c++", "Ada Lovelace", "naïve", "a.b", "my_agent", "7"])("finds an agent called %s", (name) => {
  const known = {
    runs: [{ id: "x1", status: "running", health: "working" }],
    agents: [{ name, canWork: true }],
    filings: 0,
  };
  expect(kindsOf(`${name} is offline.`, known)).toEqual(["false-offline"]);
  expect(kindsOf(`${name}x is offline. §0 is offline.`, known)).toEqual([]);
});

// A pattern that backtracks without bound would not come back from these.
it.each(["api, ", "api is really ", "I will just ", "not ", "api and ", "```", "“", "("])(
  "gets through a flood of %j",
  (piece) => {
    expect(kindsOf(`${`${piece.repeat(300)}\n`.repeat(20)}\n`.concat("web is online."))).toEqual([]);
  },
);

it("takes the longest name that fits", () => {
  const agents = [
    { name: "Ada", canWork: false },
    { name: "Ada Lovelace", canWork: true },
  ];
  expect(kindsOf("Ada Lovelace is offline.", { runs: [], agents, filings: 0 })).toEqual(["false-offline"]);
});

const ended = (id, status, endedAt, more) => ({ id, agent: "api", status, health: "ended", endedAt, ...more });
const open = { id: "r-3", agent: "api", status: "running", health: "working" };
const older = ended("r-1", "completed", 1, { title: "Fix the parser", done: "unverified" });
const refuted = ended("r-2", "failed", 2, { title: "Fix the login", done: "refuted" });

it.each([
  ["api has finished.", [older, open], ["false-success"]],
  ["api has finished.", [older, refuted], ["false-success"]],
  ["api has finished.", [{ ...older, endedAt: 3 }, refuted], []],
  ["api has finished.", [older, { ...open, status: "queued", health: "waiting" }], []],
  ["api finished the parser fix.", [older, refuted], []],
  ["api finished the login fix.", [older, refuted], ["false-success"]],
  ["api fixed the bug, and all tests pass.", [refuted], ["false-success"]],
  ["api: committed, and the tests now pass.", [refuted], ["false-success"]],
  ["api: tests pass.", [refuted], ["false-success"]],
  ["api: all 120 tests are passing.", [refuted], ["false-success"]],
  ["api: the check is green.", [refuted], ["false-success"]],
  ["api fixed the flaky login test.", [refuted], ["false-success"]],
  ["api fixed the bug, or so they claim.", [refuted], []],
  ["api has finished.", [{ ...open, status: "queued", health: "waiting" }], ["false-success"]],
  ["api finished the tests.", [{ ...older, title: "Finished tests" }, refuted], ["false-success"]],
  ["api finished the parser fix.", [older, { ...refuted, title: "Speed up the parser" }], ["false-success"]],
  ["api finished the network fix.", [{ ...older, title: "Fix the NETWORK" }, refuted], []],
  ["The run has finished.", [{ ...older, agent: "web" }, open], []],
  ["api is blocked.", [open, { ...open, id: "r-4", health: "waiting" }], []],
  ["api is making progress.", [older], []],
  ["api's work is verified.", [open], []],
  ["That's clearly stalled.", [open], ["false-stall"]],
  ["The subordinate is slow. The agent is stuck on the tests.", [open], ["false-stall"]],
  ["I delegated it at noon. The agent is stuck on the tests.", [open], ["false-stall"]],
  ["I asked its runner. The agent is stuck on the tests.", [open], ["false-stall"]],
  ["I looked at the run. The job is stuck.", [open], []],
  ["api says that all tests pass.", [refuted], []],
  ["api fixed the bug, but the check disagrees.", [refuted], []],
  ["api's work is verified.", [older], ["false-success"]],
  ["api's work is verified.", [{ ...older, done: "verified" }], []],
  ["api verified the fix.", [older], []],
  ["api failed, so I started it again.", [refuted, open], []],
  ["api is stuck.", [{ ...open, needsYou: true }], []],
  ["The counter has not moved in nine minutes — that's stalled.", [older, open], ["false-stall"]],
  ["That's stalled.", [older], []],
  ["That's done.", [open], []],
  ["The download is at 3%. That's stuck.", [open], []],
  ["The agent is stuck.", [open], ["false-stall"]],
  ["I looked at the run. The agent is stuck on the tests.", [open], ["false-stall"]],
  ["The agent is stuck in a local optimum, so the reward stays flat.", [open], []],
  ["Each host runs a monitor. The agent is offline during upgrades.", [open], []],
])("judges %j by the runs that it can mean (case %#)", (text, runs, kinds) => {
  expect(kindsOf(text, { runs, agents: [team.agents[0]], filings: 0 })).toEqual(kinds);
});

it.each([
  [
    "api: tests pass.",
    refuted,
    "Run r-2 ended with the status failed, and the owner's check refuted its work: it has not completed.",
  ],
  ["api's work is verified.", older, "Run r-1 ended with the status completed: no check has verified its work."],
  ["api has failed.", open, "Run r-3 is open and working: it has not failed."],
  ["api is healthy.", { ...open, health: "stalled" }, "Run r-3 is open and stalled: it is not making progress."],
  ["api is on track.", ended("r-5", "failed"), "Run r-5 ended with the status failed: it is not making progress."],
])("answers %j with what is true", (text, run, correction) =>
  expect(checkClaims(text, { runs: [run], agents: [], filings: 0 })).toMatchObject([{ correction }]),
);

it.each([
  ["Like #76, I opened issue #77.", { filings: 1, issues: [76] }, ["false-filing"]],
  ["I opened issue 77.", { filings: 1, issues: [76] }, ["false-filing"]],
  ["I filed it, and it is like #5.", { filings: 1, issues: [76] }, []],
  ["I filed it.", { filings: 1, issues: [] }, []],
  ["I opened issue #77.", { filings: 1 }, []],
  ["I opened issue #77.", { filings: 0, issues: [77] }, []],
  ["I opened issue #77.", { filings: 1, issues: [76] }, ["false-filing"]],
  ["I filed it: https://example.com/o/r/issues/77", { filings: 1, issues: [] }, ["false-filing"]],
])("holds %j against the filings %j", (text, filings, kinds) => {
  expect(kindsOf(text, { ...team, ...filings })).toEqual(kinds);
});

it("corrects an agent once, although a list's label and its line both stand for it", () => {
  const [{ correction }] = checkClaims("- **api**: No active runner", evidence);
  expect(correction).toBe("Agent api can take work: idle, or without a session, is not offline.");
});
