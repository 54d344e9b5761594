import { makeHeadlessReader } from "@runwarden/engine-protocols/driving";
import { expect, it } from "vitest";
import { transcript, upTo } from "./replay.ts";

const read = (lines, format = "codex") => {
  const { read, work } = makeHeadlessReader(format);
  const events = read(lines.flatMap(({ out }) => (out ? `${JSON.stringify(out)}\n` : [])).join(""));
  return { events, types: events.map(({ type }) => type).filter((type) => type !== "activity"), ...work() };
};

it("passes on the work of codex exec, and keeps its ending for the exit", () => {
  const { events, types, ...work } = read(transcript("exec-normal"));
  expect(types).toEqual(["session", "operation_started", "operation_ended", "said", "usage"]);
  expect([events[0].id, events[2].exitCode, work]).toEqual(["id1", 3, { answer: "All done.", deniedTools: [] }]);
});

it("joins the replies of a script that runs Codex twice, and judges it by the last", () => {
  const normal = transcript("exec-normal");
  expect(read([...normal, ...normal]).answer).toBe("All done.\n\nAll done.");
  expect(read([...normal, ...transcript("exec-no-quota")])).toMatchObject({
    answer: "All done.",
    failure: { status: "cannot-pay" },
  });
  expect(read([...normal, ...upTo("exec-normal", "turn.started")]).failure).toEqual({
    status: "failed",
    outcome: "Its last turn never ended.",
  });
});

it("ends with the turn a command that is still open, and only once", () => {
  const lines = transcript("exec-normal");
  const late = lines.find(({ out }) => out.item?.exit_code);
  expect(read([...lines.filter((line) => line !== late), late]).types.slice(-2)).toEqual(["usage", "operation_ended"]);
});

it("fails at a limit, since nothing would run the command again", () => {
  expect(read(transcript("claude-429-plain"), "claude").failure).toEqual({
    status: "failed",
    outcome: expect.stringMatching(/^Its last turn ended as usage-limit\. .*429/),
  });
});

it.each([
  ["codex", "--json"],
  ["claude", "--output-format stream-json --verbose"],
])("names the flags that %s lacked when it printed no turn", (format, flags) => {
  expect(read([], format)).toMatchObject({
    failure: { status: "failed", outcome: `It printed no turn of ${format}, which needs ${flags} for that.` },
  });
});
