/**
 * A small terminal program with a prompt and bracketed paste. It appends each submitted text to a file, as a line of
 * JSON. `ask` opens a dialog that Enter approves; a paste that holds `then-ask` opens it too. A text with `swallow-N`
 * loses its first N Enters, and one with `slow-ask` takes four seconds over its Enter and then opens the dialog.
 */
import { appendFileSync } from "node:fs";

const [log] = process.argv.slice(2);
const record = (text) => appendFileSync(log, `${JSON.stringify(text)}\n`);
const show = (text) => process.stdout.write(`\x1b[2J\x1b[H${text}`);
let [draft, pending, pasting, asking] = ["", "", false, false];

let swallowed = 0;

const submit = () => {
  if (swallowed++ < Number(/swallow-(\d+)/.exec(draft)?.[1])) return void record("SWALLOWED");
  swallowed = 0;
  const slow = draft.includes("slow-ask");
  if (slow) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 4_000);
  if (draft === "quit") process.exit(7);
  if (asking) record("APPROVED");
  else if (draft === "size") record(process.stdout.getWindowSize().join("x"));
  else if (draft !== "ask") record(draft);
  asking = !asking && (slow || draft === "ask");
  draft = "";
};

process.stdin.setRawMode(true).setEncoding("utf8");
process.stdout.write("\x1b[?2004h");
process.stdout.on("resize", () => {});
show("> ");
process.stdin.on("data", (input) => {
  pending += input;
  while (pending !== "") {
    const edge = pasting ? "\x1b[201~" : "\x1b[200~";
    if (pending.startsWith(edge)) {
      [pending, pasting] = [pending.slice(edge.length), !pasting];
      asking ||= draft.includes("then-ask");
    } else if (edge.startsWith(pending)) break;
    else {
      if (!pasting && /[\r\n]/.test(pending[0])) submit();
      else draft += pending[0];
      pending = pending.slice(1);
    }
  }
  show(asking ? "Delete everything?\r\n❯ 1. Yes\r\n  2. No" : `> ${draft.slice(-60).replaceAll("\n", " ")}`);
});
