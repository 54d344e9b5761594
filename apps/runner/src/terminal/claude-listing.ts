/** Claude Code's own list of its sessions. */
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { Listed, Origin } from "@runwarden/engine-protocols/terminal";
import * as Schema from "effect/Schema";

const Entry = Schema.Struct({
  sessionId: Schema.optionalKey(Schema.String),
  status: Schema.optionalKey(Schema.String),
});
const decode = Schema.decodeUnknownSync(Schema.fromJsonString(Schema.Array(Entry)));
const states: Partial<Record<string, Listed>> = { busy: "working", waiting: "asking", idle: "idle" };

/** One listing costs a process, so the sessions that want one at about the same time share it. */
const shareMs = 1_000;
const shared = new Map<string, Promise<ReadonlyArray<typeof Entry.Type>>>();

/** Undefined when the session is not listed, or its status is not one that we know. */
export const listClaudeSession = async (
  { session, variables: { HOME, CLAUDE_CONFIG_DIR } }: Origin,
  program: string,
  environment: Readonly<Record<string, string>>,
): Promise<Listed | undefined> => {
  const key = JSON.stringify([program, HOME, CLAUDE_CONFIG_DIR]);
  const env = { ...environment, ...(HOME && { HOME }), CLAUDE_CONFIG_DIR };
  const listing =
    shared.get(key) ??
    promisify(execFile)(program, ["agents", "--json"], { env, timeout: 10_000 })
      .then(({ stdout }) => decode(stdout))
      .finally(() => setTimeout(() => shared.delete(key), shareMs).unref());
  shared.set(key, listing);
  return states[(await listing).find(({ sessionId }) => sessionId === session)?.status ?? ""];
};
