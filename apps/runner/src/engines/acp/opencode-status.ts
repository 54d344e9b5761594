/** opencode waits out a usage limit without a word over ACP. Only its HTTP server, on a known port, tells of it. */
import { parseArgs } from "node:util";
import { type Fields, fields, text } from "../stdio/json.ts";

const timeoutMs = 5_000;

/** Absent unless the command names a port. A failed look reads as an empty status. */
export const statusReader = (
  command: ReadonlyArray<string>,
  env: Readonly<Record<string, string>>,
): ((sessionId: string) => Promise<Fields>) | undefined => {
  const options = { port: { type: "string" }, hostname: { type: "string" } } as const;
  const { values } = parseArgs({ args: [...command], options, strict: false });
  const port = Number(values.port);
  if (typeof values.port !== "string" || !port) return undefined;
  const host = text(values.hostname) ?? "127.0.0.1";
  const url = `http://${host.includes(":") ? `[${host}]` : host}:${port}/session/status`;
  const login = `${env.OPENCODE_SERVER_USERNAME ?? "opencode"}:${env.OPENCODE_SERVER_PASSWORD}`;
  const headers = env.OPENCODE_SERVER_PASSWORD
    ? { authorization: `Basic ${Buffer.from(login).toString("base64")}` }
    : undefined;
  return (sessionId) =>
    fetch(url, { headers, signal: AbortSignal.timeout(timeoutMs) })
      .then((response) => response.json())
      .then(
        (sessions) => fields(fields(sessions)[sessionId]),
        () => ({}),
      );
};
