/**
 * As much of `codex app-server` as a delivery needs, with a pause at each step. A message that says `accept:FILE`,
 * `consume:FILE` or `end:FILE` holds that step until the file exists, and `tokens:N` uses that many tokens. Each text
 * is appended to `written` as it is read, and to `consumed` as the model would get it.
 */
import { appendFileSync, existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as delay } from "node:timers/promises";

const threadId = "thread";
const write = (line) => process.stdout.write(`${JSON.stringify(line)}\n`);
const notify = (method, params) => write({ method, params: { threadId, ...params } });
let turns = 0;
let pending = 0;
let totalTokens = 0;

async function take(id, { input: [{ text }], clientUserMessageId: clientId }) {
  const step = async (name) => {
    const file = new RegExp(`${name}:(\\S+)`).exec(text)?.[1];
    while (file && !existsSync(file)) await delay(20);
  };
  appendFileSync("written", `${JSON.stringify(text)}\n`);
  await step("accept");
  const opens = pending++ === 0;
  const turn = { id: `turn-${opens ? ++turns : turns}` };
  write({ id, result: { turn } });
  if (opens) notify("turn/started", { turn });
  await step("consume");
  // Before the receipt, so that whoever has seen that can read the file.
  appendFileSync("consumed", `${JSON.stringify(text)}\n`);
  notify("item/completed", { item: { type: "userMessage", id: clientId, clientId } });
  await step("end");
  const tokens = Number(/tokens:(\d+)/.exec(text)?.[1] ?? 0);
  totalTokens += tokens;
  const tokenUsage = { total: { totalTokens }, last: { totalTokens: tokens } };
  notify("thread/tokenUsage/updated", { turnId: turn.id, tokenUsage });
  notify("item/completed", { item: { type: "agentMessage", id: `re-${clientId}`, text: `Read: ${text.slice(-200)}` } });
  if (--pending === 0) notify("turn/completed", { turn: { ...turn, status: "completed" } });
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (method === "turn/start") void take(id, params);
  else if (id !== undefined) write({ id, result: { thread: { id: threadId } } });
}
process.exit();
