/** A real hub on a port, engines that a script drives, and Chromium. */
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createWarden } from "@runwarden/hub";
import { chromium } from "playwright-core";

export function launchChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const executablePath = process.env.CHROMIUM ?? folders.map((dir) => join(dir, "chromium")).find(existsSync);
  if (!executablePath) throw new Error("The page's tests need chromium on PATH, or its path in CHROMIUM.");
  return chromium.launch({ executablePath });
}

/** An engine whose turns are `script(emit, text)`. `answered(emit, id, reply)` hears each answer. */
export function scriptedEngine(name, script, answered = undefined) {
  const open = async ({ emit }) => {
    const send = async ({ text }) => {
      emit({ type: "turn_started" });
      setImmediate(() => script(emit, text));
      return { result: "consumed" };
    };
    const answer = async (id, decision, text) => {
      emit({ type: "question_settled", id });
      answered(emit, id, text ?? decision);
      return true;
    };
    return {
      transports: () => [{ tier: "in-process", confirms: () => true, send }],
      look: async () => "working",
      interrupt: async () => emit(turnEnded("interrupted", "It was interrupted.")),
      close: async () => emit({ type: "closed", why: "it was asked to" }),
      answer,
    };
  };
  return { name, input: "turns", streams: true, open };
}

export const turnEnded = (status, outcome) => ({ type: "turn_ended", ending: { status, outcome } });

export const operation = (id, name, detail, ending = {}) => [
  { type: "operation_started", id, name, detail },
  { type: "operation_ended", id, name, ...ending },
];

/** Asks every question at the start of its turn, records the answers, and ends the turn after the last. */
export function askingEngine(name, ...asked) {
  const questions = asked.map((question) => (typeof question === "string" ? { text: question } : question));
  const answers = [];
  const ask = (emit) => {
    for (const [index, question] of questions.entries()) emit({ type: "question", id: `q${index}`, ...question });
  };
  const answered = (emit, id, reply) => {
    answers.push(`${reply}: ${questions[Number(id.slice(1))].text}`);
    if (answers.length === questions.length) emit(turnEnded("completed", "Finished."));
  };
  return { ...scriptedEngine(name, ask, answered), answers };
}

export async function startHub(options = {}) {
  const warden = await createWarden({ db: ":memory:", listen: { port: 0 }, ...options });
  let seq = 0;
  return {
    warden,
    async link() {
      const { token } = await warden.createToken({ kind: "owner", name: "link", signIn: true });
      return `${warden.url}/#sign-in=${token}`;
    },
    /** Each event is `[minutes ago, event]`. */
    tell: (run, about, ...events) =>
      warden.report(
        events.map(([ago, event]) => ({ run, source: "test", seq: ++seq, ageMs: ago * 60_000, event, ...about })),
      ),
  };
}
