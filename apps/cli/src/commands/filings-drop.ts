import { filingCommand } from "../filing-command.ts";

export const command = filingCommand("dropFiling");
