/** Passwords in the files that programs keep them in, where the line's shape gives away even a plain word. */

import { matchesOf, type Span, spanAtEnd } from "../spans.ts";
import { isStandIn } from "./appearance.ts";

const HOST = String.raw`(?:\*|[\w./-]{1,253})`;
const NAME = String.raw`(?:\*|[A-Za-z_][\w.@-]{0,62})`;
/** A colon in it is escaped. It ends its line, or the string that a command writes to the file. */
const PGPASS_PASSWORD = String.raw`(?<password>(?:[^\s:"'\x60\\]|\\\S){3,200})(?=$|[\r\n"'\x60])`;

/** Each match ends with the password. */
const PASSWORD_LINES: ReadonlyArray<RegExp> = [
  // PostgreSQL's `.pgpass`: host:port:database:user:password. Ports of other shapes would be lines that grep found.
  String.raw`:(?:\*|[2-6]?[56]4\d\d|6543|25060|26257)(?<=[\w*]:[\d*]+):${NAME}:${NAME}:${PGPASS_PASSWORD}`,
  // The same with any port, after a host that is no file's name.
  String.raw`(?<![^\s"'\x60])(?:\*|localhost|\d{1,3}(?:\.\d{1,3}){3}):\d{4,5}:${NAME}:${NAME}:${PGPASS_PASSWORD}`,
  // `.netrc`, on one line or on three.
  String.raw`\bmachine ${HOST}\s{1,20}login \S{1,100}\s{1,20}password (?<password>[^\s"'\x60]{3,200})`,
  // `redis.conf`.
  String.raw`^(?:requirepass|masterauth) (?<password>[^\s"'\x60]{3,200})(?=\r?$)`,
].map((source) => new RegExp(source, "gm"));

export function* passwordLines(text: string): Generator<Span> {
  for (const pattern of PASSWORD_LINES) {
    for (const match of matchesOf(pattern, text)) {
      const { password = "" } = match.groups ?? {};
      if (!isStandIn(password)) yield spanAtEnd(match, password);
    }
  }
}
