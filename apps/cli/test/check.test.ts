import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable, Writable } from "node:stream";
import { parseNow, parseStatusMap } from "@runwarden/exported-runs";
import { applyRunEvent, runHealth } from "@runwarden/run-health/plain";
import { runIncidents } from "@runwarden/testkit";
import { describe, expect, it, onTestFinished } from "vitest";
import { check } from "../src/terminal/verdicts.ts";

const now = Date.UTC(2026, 0, 1, 10, 10);
const ten = Date.UTC(2026, 0, 1, 10);
const defaults = { input: "-", now, json: true, assumeUtc: false, statusMap: new Map(), policyFor: () => ({}) };

const sink = (take) =>
  new Writable({
    write(chunk, _, done) {
      done(take(String(chunk)));
    },
  });

/** Feeds the input seven bytes at a time, so that lines and characters are split between chunks. */
const run = async (input, options = {}, streams = {}) => {
  const bytes = Buffer.from(input);
  const chunks = Array.from({ length: Math.ceil(bytes.length / 7) }, (_, n) => bytes.subarray(n * 7, n * 7 + 7));
  const said = { out: "", err: "" };
  const into = (name) =>
    sink((text) => {
      said[name] += text;
    });
  const io = { stdin: Readable.from(chunks), stdout: into("out"), stderr: into("err"), ...streams };
  const code = await check({ ...defaults, ...options }, io);
  const lines = said.out.split("\n").slice(0, -1);
  return { code, ...said, rows: options.json === false ? lines : lines.map((line) => JSON.parse(line)) };
};

const row = (more = {}) => JSON.stringify({ id: "a", status: "running", startedAt: ten, ...more });

describe("the shape of an export", () => {
  const runs = [
    { id: 'é}"],\u2028\\', status: "running", startedAt: ten },
    { id: 2, status: "running", startedAt: ten - 3_600_000 },
  ];
  const [a, b] = runs.map((one) => JSON.stringify(one));

  it.each([
    ["JSON Lines", `${a}\n${b}\n`, [1, 2]],
    ["a BOM, CRLF, blank lines and no last newline", `\uFEFF\r\n${a}\r\n  \r\n${b}`, [2, 4]],
    ["an array on one line", `[${a},${b}]`, [1, 1]],
    ["sqlite3 -json", `[${a},\n${b}]\n`, [1, 2]],
    ["sqlite3 -json with two queries", `[${a}]\n[${b}]\n`, [1, 2]],
    ["an indented array", JSON.stringify(runs, null, 2), [2, 7]],
    ["jq's indented objects", runs.map((one) => JSON.stringify(one, null, 2)).join("\n"), [1, 6]],
  ])("reads %s", async (_, input, lines) => {
    expect(await run(input)).toMatchObject({
      code: 0,
      err: "",
      rows: [
        { id: runs[0].id, line: lines[0], health: "working", needsYou: false },
        { id: 2, line: lines[1], health: "stalled", needsYou: true, sweep: null },
      ],
    });
  });

  it.each(["", "\n", "[]", "\uFEFF[\n]\n"])("takes %j for no runs", async (input) => {
    expect(await run(input)).toMatchObject({ code: 0, out: "", err: "No runs in the input.\n" });
  });

  it.each([
    [`${a}\n{"id":\n${b}`, "line 2: not valid JSON", 2],
    [`[${a},\n{"id" 1},\n${b}]`, "line 2: not valid JSON", 2],
    [`[${a},\nnull,\n[1]]`, "line 3: [1] is not a run", 1],
    [`[${a},\n${b}`, "line 1: the JSON array that begins here is never closed", 2],
    [`[${a},\n{"id":"b`, "line 2: the JSON run that begins here is never closed", 1],
    [`{"runs":[${a}]}`, "line 1: status: every run needs one of", 0],
  ])("names the fault in %j, and judges the rest", async (input, message, count) => {
    const { code, err, rows } = await run(input);
    expect([code, err, rows.length]).toEqual([1, expect.stringContaining(message), count]);
  });

  it.each([
    ["a title", "// exported on Monday\n", "", 0, "Ignoring line 1, above the runs"],
    ["a Markdown fence", "```json\n", "\n```\n", 1, "Refused 1 of 3"],
  ])("names %s, and judges the indented array beside it", async (_, above, below, exit, said) => {
    const { code, err, rows } = await run(above + JSON.stringify(runs, null, 2) + below);
    expect([code, err]).toEqual([exit, expect.stringContaining(said)]);
    expect(rows.map(({ health }) => health)).toEqual(["working", "stalled"]);
  });

  it("reads a file, and names one that it cannot", async () => {
    const folder = mkdtempSync(join(tmpdir(), "runwarden-check-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, "runs.json"), a);
    expect((await run("", { input: join(folder, "runs.json") })).rows).toHaveLength(1);
    for (const input of [folder, join(folder, "none")]) {
      expect(await run("", { input })).toMatchObject({ code: 1, err: expect.stringContaining(`Cannot read ${input}`) });
    }
  });
});

describe("times", () => {
  it.each([
    [ten, 0],
    [ten / 1000, 0],
    [ten / 1000 + 0.25, 250],
    [`${ten}`, 0],
    [` ${ten / 1000}.5 `, 500],
    ["1.7672616e9", 0],
    ["2026-01-01T10:00:00Z", 0],
    ["2026-01-01t10:00z", 0],
    ["2026-01-01 10:00:00+00", 0],
    ["2026-01-01 10:00:00.123456+00", 123],
    ["2026-01-01T15:30:00,5+05:30", 500],
    ["2025-12-31T23:00:00-1100", 0],
    ["2026-01-01 10:00:00 UTC", 0],
    ["2026-01-01 11:00:00 +0100", 0],
  ])("reads %j", async (startedAt, ms) => {
    expect((await run(row({ startedAt }))).rows[0].aliveAt).toBe(ten + ms);
    expect(parseNow(String(startedAt))).toBe(ten + ms);
  });

  it.each([null, "", " ", 0, "0", "infinity", "0001-01-01T00:00:00Z"])("takes %j for none", async (none) => {
    const { rows } = await run(row({ waitingReason: "ci", waitingUntil: none, cancelRequestedAt: none }));
    expect(rows).toMatchObject([{ health: "waiting", needsYou: false, park: { until: null } }]);
    expect(() => parseNow(String(none))).toThrow("is not a time");
  });

  it.each([
    ["2026-01-01 10:00:00", "has no time zone. Add one, or pass --assume-utc"],
    ["2026-01-01", "has no time zone"],
    ["2026-02-29T10:00:00Z", "is not a real date"],
    ["2026-13-01T10:00:00Z", "is not a real date"],
    ["2026-01-01T10:61:00Z", "is not a real date"],
    ["2026-01-01T10:00:00+25", "is not a real date"],
    ["01/02/2026", "is not a time"],
    ["2026-01-01 10:00:00 IST", "is not a time"],
    [true, "is not a time"],
    [2461041.9, "is not a plausible time"],
    [20260101100000, "is not a plausible time"],
    [ten * 1000, "is not a plausible time"],
    [-5, "is not a plausible time"],
  ])("refuses %j", async (value, why) => {
    const { code, out, err } = await run(`\n${row({ last_alive_at: value })}`);
    expect([code, out]).toEqual([1, ""]);
    expect(err).toContain(`line 2: last_alive_at: ${JSON.stringify(value)} ${why}`);
  });

  it("assumes UTC when told to, but not over a zone", async () => {
    const input = ["2026-01-01 10:00:00", "2026-01-01T11:00:00+01:00"].map((startedAt) => row({ startedAt }));
    expect((await run(input.join("\n"), { assumeUtc: true })).rows).toMatchObject([{ aliveAt: ten }, { aliveAt: ten }]);
    expect(parseNow("2026-01-01T10:00", true)).toBe(ten);
  });
});

describe("fields", () => {
  it("takes keys, statuses and reasons in any case", async () => {
    const input = JSON.stringify({ ID: 1, Status: " RUNNING ", STARTED_AT: ten, waiting_reason: "Human" });
    expect(await run(input)).toMatchObject({ err: "", rows: [{ id: 1, health: "waiting", needsYou: true }] });
  });

  it("refuses an unknown status until it is mapped", async () => {
    const input = [row({ status: "In_Progress" }), row({ status: 3 })].join("\n");
    expect((await run(input)).err).toContain(
      'line 1: status: "In_Progress" is not a known status. Pass --status in_progress=TO',
    );
    const statusMap = parseStatusMap(["IN_PROGRESS=Running", "3 = failed", "3=failed"]);
    expect((await run(input, { statusMap })).rows).toMatchObject([{ health: "working" }, { health: "ended" }]);
  });

  it.each([[["done"]], [["done=finished"]], [["=failed"]], [["a=failed", "A=queued"]]])(
    "refuses --status %j",
    (pairs) => {
      expect(() => parseStatusMap(pairs)).toThrow("--status");
    },
  );

  it("names each unknown key once", async () => {
    const { code, err } = await run([row({ cost: 1 }), row({ cost: 2, constructor: null })].join("\n"));
    expect([code, err]).toEqual([0, 'Ignoring the unknown key "cost".\nIgnoring the unknown key "constructor".\n']);
  });

  it("refuses two spellings of a field only when they differ", async () => {
    const { err, rows } = await run([ten, null, ten + 1].map((started_at) => row({ started_at })).join("\n"));
    expect([rows.length, err]).toEqual([2, expect.stringContaining('line 3: "startedAt" and "started_at"')]);
  });

  it.each([
    { streams: "maybe" },
    { gaps: "none" },
    { gaps: [{ from: ten }] },
    { repeats: -1 },
    { probe: "up" },
    { agent: {} },
  ])("refuses %j", async (more) => expect((await run(row(more))).err).toContain(`line 1: ${Object.keys(more)[0]}: `));

  it("keeps every digit of a big id", async () => {
    const { rows } = await run(
      `{"id":9007199254740993,"status":"failed"}\n{"id":0,"status":"failed"}\n{"status":"failed"}`,
    );
    expect(rows.map(({ id }) => id)).toEqual(["9007199254740993", 0, null]);
  });

  it("applies each agent's policy", async () => {
    const policyFor = (agent) => (agent === "ada" ? { stalledAfterMs: 1, sweepAfterMs: 1 } : {});
    const { rows } = await run([row({ agent: "ada" }), row()].join("\n"), { policyFor });
    expect(rows).toMatchObject([{ health: "stalled", sweep: "interrupted" }, { health: "working" }]);
  });

  it("gives folded facts the library's verdict, also from SQLite's columns", async () => {
    const column = (value) => (Array.isArray(value) ? JSON.stringify(value) : value === true ? 1 : value);
    for (const { events, now } of runIncidents().flatMap(({ moments }) => moments)) {
      const facts = events.reduce(applyRunEvent, undefined);
      const flat = Object.fromEntries(Object.entries(facts).map(([key, value]) => [key, column(value)]));
      const stdin = Readable.from([Buffer.from(JSON.stringify([facts, flat]))]);
      const verdict = runHealth(facts, now);
      expect(await run("", { now }, { stdin })).toMatchObject({ err: "", rows: [verdict, verdict] });
    }
  });
});

describe("output", () => {
  it("prints one line a run, with no control character from the input", async () => {
    const input = [row({ id: "a\n\u001b[2Jb" }), row({ id: null, startedAt: ten - 3_600_000 })].join("\n");
    const { rows, out } = await run(input, { json: false });
    expect(rows).toEqual([expect.stringMatching(/^a ?b\tworking\t./), expect.stringMatching(/^line 2\tstalled\t./)]);
    expect(out).not.toContain("\u001b");
  });

  it("lists the first refusals and counts the rest", async () => {
    const { err } = await run(`${row()}\n${"x\n".repeat(25)}`);
    expect(err.split("\n").slice(20)).toEqual(["Refused 25 of 26 runs. The first 20 are listed.", ""]);
  });

  it.each([
    ["EPIPE", 0, ""],
    ["ENOSPC", 1, "Cannot write the verdicts: ENOSPC\n"],
  ])("reads no faster than it writes, and stops at %s", async (errno, code, err) => {
    let read = 0;
    let written = 0;
    const stdin = (async function* () {
      for (;;) {
        expect(read++).toBe(written);
        yield Buffer.from(`${row()}\n`);
      }
    })();
    const stdout = new Writable({
      write(_, __, done) {
        setImmediate(() => done(++written === 5 ? Object.assign(new Error(errno), { code: errno }) : null));
      },
    });
    expect(await run("", {}, { stdin, stdout })).toMatchObject({ code, err });
    expect(read).toBe(5);
  });
});
