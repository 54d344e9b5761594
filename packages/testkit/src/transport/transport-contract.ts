import type { Check } from "../check.ts";
import { startTrial, type TransportHost, type TransportRig, type Trial } from "./trial.ts";

type Clause = (trial: Trial) => Promise<void>;

const demand = (holds: boolean, complaint: string): void => {
  if (!holds) throw new Error(complaint);
};

const arrives = async (trial: Trial, text: string, mark = text): Promise<void> => {
  const result = await trial.deliver("m1", text);
  demand(result !== "refused", "A healthy recipient's first message was refused");
  await trial.eventually(`The message was ${result}, and did not arrive`, async () => (await trial.copies(mark)) > 0);
};

const isNeverCalled = async (trial: Trial, forbidden: ReadonlyArray<string>, when: string): Promise<void> => {
  await trial.send("m1", "first-note");
  await trial.quiet();
  const state = trial.statesOf("m1").find((state) => forbidden.includes(state));
  demand(state === undefined, `The message was called ${state} ${when}`);
};

/** A recipient that takes one text may refuse the later ones. */
const onceAndInOrder: Clause = async (trial) => {
  await arrives(trial, "first-note");
  const written = ["first-note"];
  const refused = [];
  for (const [id, text] of Object.entries({ m2: "second-note", m3: "third-note" })) {
    if ((await trial.deliver(id, text)) === "refused") refused.push(text);
    else written.push(text);
  }
  for (const text of written) {
    await trial.eventually(`${text} was written, and did not arrive`, async () => (await trial.copies(text)) > 0);
  }
  await trial.quiet();
  for (const text of refused) demand((await trial.copies(text)) === 0, `${text} was refused, and arrived`);
  const arrived = (await trial.received()).join("\n").match(/\b(first|second|third)-note/g);
  demand(`${arrived}` === `${written}`, `Wrote ${written.join(", ")}, and the recipient got ${arrived?.join(", ")}`);
};

const trueReceipts: Clause = async (trial) => {
  await arrives(trial, "first-note");
  const consumed = (): boolean => trial.statesOf("m1").includes("consumed");
  if (trial.confirms()) await trial.eventually("It says that it confirms, and no consumed receipt came", consumed);
  await trial.quiet();
  demand(!trial.statesOf("m1").includes("dropped"), "A message that arrived was called dropped");
  demand(trial.confirms() || !consumed(), "It says that it cannot confirm, and called a message consumed");
};

const staysText =
  (text: string, ...parts: ReadonlyArray<string>): Clause =>
  async (trial) => {
    await arrives(trial, `${text} last-word`, "last-word");
    const received = await trial.received();
    const whole = received.some((got) => (parts.length > 0 ? parts : [text]).every((part) => got.includes(part)));
    demand(whole, `Sent ${JSON.stringify(text)}, and the recipient got ${JSON.stringify(received).slice(0, 500)}`);
  };

const syntax = `$(echo a) \`echo b\` $HOME %s {{c}} #{d} "e" 'f' \\n <g> &amp; ; héllo 世界 🙂`;

const clauses: Readonly<Record<string, Clause>> = {
  "writes each message once and in order, and none that it refused": onceAndInOrder,
  "gives a receipt if it says that it confirms, and no false one": trueReceipts,
  "claims no receipt from a recipient that is gone": async (trial) => {
    await trial.close();
    await isNeverCalled(trial, ["accepted", "consumed"], "after its recipient had gone");
  },
  "keeps shell, template and markup syntax as text": staysText(`!echo ${syntax}`),
  "keeps a leading slash as text": staysText("/exit now"),
  "keeps line breaks and control characters from splitting a message": staysText(
    "upper-half\r\n\n\u001b[201~\r\u0003\u0004 lower-half",
    "upper-half",
    "lower-half",
  ),
};

const neverRefusedAfterWrite: Clause = async (trial) => {
  const result = await trial.send("m1", "first-note");
  await trial.eventually("The message did not arrive", async () => (await trial.copies("first-note")) > 0);
  demand(result !== "refused" && result !== "held", `It was written and called ${result}, so it would be sent again`);
  await trial.quiet();
  demand(!trial.statesOf("m1").includes("dropped"), "It was written and called dropped, so it would be sent again");
  demand((await trial.copies("first-note")) === 1, "It was written again when no acknowledgement came");
};

/** What a runner relies on from a Transport. It runs on the real clock, against a real recipient. */
export const transportContract = <Rig extends TransportRig>(host: TransportHost<Rig>): ReadonlyArray<Check> => {
  const check = (name: string, clause: Clause, fault?: (rig: Rig) => unknown): Check => ({
    name,
    run: async () => {
      const { rig, trial } = await startTrial(host);
      try {
        await fault?.(rig);
        await clause(trial);
      } finally {
        await trial.close();
      }
    },
  });
  const { loseAcknowledgements, stopReading } = host;
  const unread: Clause = (trial) => isNeverCalled(trial, ["consumed"], "before its recipient had read it");
  return [
    ...Object.entries(clauses).map(([name, clause]) => check(name, clause)),
    loseAcknowledgements &&
      check("neither refuses nor repeats a write that went unanswered", neverRefusedAfterWrite, loseAcknowledgements),
    stopReading && check("calls nothing consumed before the recipient has read it", unread, stopReading),
  ].filter((given) => given !== undefined);
};
