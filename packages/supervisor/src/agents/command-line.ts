import { cleanText } from "@runwarden/work-report/plain";

export const shellWord = (text: string): string => {
  const word = cleanText(text, 256);
  return /^[\w.:@/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
};

/** For the owner to paste. An agent may have chosen an operand, so each stays one POSIX shell word, and none is a flag. */
export const commandLine = (command: string, operands: ReadonlyArray<string>): string => {
  const words = operands.map(shellWord);
  return [command, ...(words.some((word) => /^'?-/.test(word)) ? ["--"] : []), ...words].join(" ");
};
