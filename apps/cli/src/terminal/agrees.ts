import { createInterface } from "node:readline/promises";

/** Asks the person at the terminal. Anything but a yes is a no. */
export const agrees = async (question: string): Promise<boolean> => {
  const prompt = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await prompt.question(`${question} [y/N] `).catch(() => "");
  prompt.close();
  return /^y(es)?$/i.test(answer.trim());
};
