import { text } from "node:stream/consumers";
import { misuse } from "./failure.ts";

/** The operand, or standard input for `-`. */
export const textOperand = async (operand: string): Promise<string> => {
  const given = operand === "-" ? await text(process.stdin) : operand;
  if (!given.trim()) throw misuse(operand === "-" ? "Standard input was empty." : "TEXT is empty.");
  return given;
};
