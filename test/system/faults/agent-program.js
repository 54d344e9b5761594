// An agent that speaks Claude Code's stream-json, and writes each message that it takes into the ledger named first.
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";

const say = (line) => process.stdout.write(`${JSON.stringify(line)}\n`);

for await (const text of createInterface({ input: process.stdin })) {
  const { type, request_id, uuid, message } = JSON.parse(text);
  if (type === "control_request") say({ type: "control_response", response: { subtype: "success", request_id } });
  if (type !== "user") continue;
  appendFileSync(process.argv[2], `${/message-\d+/.exec(JSON.stringify(message.content))}\n`);
  say({ type: "system", subtype: "init", session_id: "the-conversation" });
  say({ type: "command_lifecycle", command_uuid: uuid, state: "started" });
  say({ type: "result", subtype: "success", result: "Noted." });
}
