/** The programs that play the demo's parts. Each ends when its stdin does, so none can outlive the demo. */

/**
 * A coding agent that speaks Claude Code's stream-json. It edits a file until a second message comes, and then ends
 * its turn with that message's text. Started with `hang`, it takes its task and never does anything.
 * With `boast`, it does nothing either, and says that it is done.
 */
export const agentScript = `
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";

const say = (line) => console.log(JSON.stringify(line));
let edits = 0;
let turn;

const edit = () => {
  const id = "edit-" + ++edits;
  say({ type: "assistant", message: { content: [{ type: "tool_use", id, name: "Edit", input: { id } }] } });
  appendFileSync("edits.txt", id + "\\n");
  say({ type: "user", message: { content: [{ type: "tool_result", tool_use_id: id, content: id }] } });
};
const finish = (result) => {
  turn = void clearInterval(turn);
  say({ type: "result", subtype: "success", ...result });
};

for await (const text of createInterface({ input: process.stdin })) {
  const { type, request_id, request, uuid, message } = JSON.parse(text);
  if (type === "control_request") {
    say({ type: "control_response", response: { subtype: "success", request_id } });
    if (request.subtype === "interrupt") finish({ terminal_reason: "aborted" });
  } else if (type === "user") {
    say({ type: "command_lifecycle", command_uuid: uuid, state: "started" });
    if (process.argv.includes("boast")) finish({ result: "Fixed it, and all tests pass." });
    else if (turn) finish({ result: "I read: " + message.content });
    else turn = setInterval(process.argv.includes("hang") ? () => {} : edit, 250);
  }
}
process.exit();
`;

/** The owner's check, of a bug that nobody has fixed. */
export const testScript = `
const total = (prices) => prices.slice(1).reduce((sum, price) => sum + price, 0);
if (total([2, 3]) !== 5) {
  console.log("FAIL total([2, 3]) is " + total([2, 3]) + ", not 5");
  process.exitCode = 1;
}
`;

/** A pipeline that no runner drives: it reports its own heartbeats over HTTP. */
export const pipelineScript = `
const { RUNWARDEN_URL: url, RUNWARDEN_TOKEN: token } = process.env;
const about = { run: "nightly", source: "pipeline", agent: "ci", kind: "pipeline", title: "Nightly release" };
for (let seq = 1; ; seq++) {
  const body = JSON.stringify({ ...about, seq, event: { type: "heartbeat" } });
  await fetch(url + "/v1/events", { method: "POST", headers: { authorization: "Bearer " + token }, body });
  await new Promise((resolve) => setTimeout(resolve, 500));
}
`;

/** Loaded into a program that would not end with its stdin by itself. */
export const leashScript = `process.stdin.on("end", () => process.exit()).resume();`;
