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

/** Asks each question at the start of its turn, records the answers, and ends the turn after the last. */
export function askingEngine(name, ...questions) {
  const answers = [];
  const open = async ({ emit }) => {
    const end = (status) => emit({ type: "turn_ended", ending: { status, outcome: "Finished." } });
    const send = async () => {
      emit({ type: "turn_started" });
      for (const text of questions) emit({ type: "question", id: `q${questions.indexOf(text)}`, text });
      return { result: "consumed" };
    };
    const answer = async (id, decision) => {
      answers.push(`${decision} ${questions[Number(id.slice(1))]}`);
      emit({ type: "question_settled", id });
      if (answers.length === questions.length) end("completed");
      return true;
    };
    return {
      transports: () => [{ tier: "in-process", confirms: () => true, send }],
      look: async () => "working",
      interrupt: async () => end("interrupted"),
      close: async () => emit({ type: "closed", why: "it was asked to" }),
      answer,
    };
  };
  return { name, input: "turns", streams: true, open, answers };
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
