import type { SessionOptions } from "@runwarden/runner-core";

/** The MCP server that holds an agent's tools, and the variable that keeps its token off the command line. */
export const toolServer = { name: "runwarden", tokenVariable: "RUNWARDEN_MCP_TOKEN" };

export const toolVariables = ({ tools }: SessionOptions): Record<string, string> | undefined =>
  tools && { [toolServer.tokenVariable]: tools.token };
