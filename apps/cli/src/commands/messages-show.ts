import { messageCommand } from "../message-command.ts";

export const command = messageCommand("getMessage");
