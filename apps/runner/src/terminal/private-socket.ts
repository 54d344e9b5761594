/**
 * Sockets that only this user can open, with one request and one reply on each connection. Every hook loads this
 * module, so it imports nothing but Node.
 */
import { createHash } from "node:crypto";
import { once } from "node:events";
import { chmodSync, lstatSync, mkdirSync, realpathSync, rmSync } from "node:fs";
import { connect, createServer, type Socket } from "node:net";
import { dirname, join } from "node:path";

/** macOS allows 103 bytes and Linux 107; this leaves room for a socket's own name. */
const folderBytes = 80;
const requestCharacters = 32 * 1024 * 1024;

const digest = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 16);

/** Not TMPDIR: a hook, a wrapper and the runner must agree, and may each have a different one. */
const folderOf = (home: string): string => {
  const real = realpathSync(home);
  const inHome = join(real, "sockets");
  return Buffer.byteLength(inHome) <= folderBytes ? inHome : `/tmp/runwarden-${process.getuid?.()}-${digest(real)}`;
};

/** `home` must exist. */
export const hookSocket = (home: string): string => join(folderOf(home), "hooks");
export const wrapperSocket = (home: string, agent: string): string => join(folderOf(home), `pty-${digest(agent)}`);

const requirePrivate = (folder: string): void => {
  const found = lstatSync(folder);
  if (found.isDirectory() && found.uid === process.getuid?.() && (found.mode & 0o077) === 0) return;
  throw new Error(`${folder} must be a folder that only you can open; remove it, or run chmod 700 on it`);
};

/** Rejects when the socket is missing, stale or in a folder that is not private. Nothing was sent then. */
export const connectPrivately = async (path: string, timeoutMs: number): Promise<Socket> => {
  requirePrivate(dirname(path));
  const socket = connect({ path, signal: AbortSignal.timeout(timeoutMs) });
  await once(socket, "connect");
  return socket;
};

export const exchange = async (socket: Socket, request: unknown): Promise<string> => {
  socket.end(JSON.stringify(request));
  let reply = "";
  for await (const chunk of socket.setEncoding("utf8")) reply += chunk;
  return reply;
};

/** Takes over a socket that its server left behind; rejects with `inUse` if one still answers. Returns how to stop. */
export const servePrivately = async (
  path: string,
  inUse: string,
  answer: (request: string) => Promise<unknown>,
): Promise<() => void> => {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  requirePrivate(dirname(path));
  const rival = await connectPrivately(path, 2_000).catch(() => undefined);
  rival?.on("error", () => {}).destroy();
  if (rival) throw new Error(inUse);
  rmSync(path, { force: true });

  const server = createServer({ allowHalfOpen: true }, (socket) => {
    let request = "";
    const drop = (): void => void socket.destroy();
    socket.setEncoding("utf8").setTimeout(30_000, drop).on("error", drop);
    socket.on("data", (chunk: string) => {
      request += chunk;
      if (request.length > requestCharacters) drop();
    });
    socket.on("end", () => answer(request).then((reply) => socket.end(JSON.stringify(reply ?? null)), drop));
  });
  await once(server.listen(path), "listening");
  chmodSync(path, 0o600);
  return () => void server.close();
};
