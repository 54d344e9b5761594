import type { Notification } from "@runwarden/supervisor";
import * as Schema from "effect/Schema";

const isWebhook = (text: string): boolean => {
  const url = URL.parse(text);
  return url !== null && /^https?:$/.test(url.protocol) && !url.username && !url.password;
};

const canBeSent = (headers: Readonly<Record<string, string>>): boolean =>
  Object.entries(headers).every(([name, value]) => /^[\w-]+$/.test(name) && /^[ -~]*$/.test(value));

/** Where marks are sent: a webhook or a command. Its refusals repeat no value, since a webhook's URL is a secret. */
export const NotifyTarget = Schema.Struct({
  webhook: Schema.optionalKey(
    Schema.String.check(
      Schema.makeFilter((url) => isWebhook(url) || "Expected an http(s) URL. Put a password in headers."),
    ),
  ),
  /** For ntfy, whose `webhook` is then the server's root URL. */
  topic: Schema.optionalKey(Schema.NonEmptyString),
  headers: Schema.optionalKey(
    Schema.Record(Schema.String, Schema.String).check(
      Schema.makeFilter((headers) => canBeSent(headers) || "Expected header names, each with one line of ASCII"),
    ),
  ),
  /** A program and its arguments. No shell reads them. */
  command: Schema.optionalKey(Schema.NonEmptyArray(Schema.String)),
  /** By default, 10 s. */
  timeoutMs: Schema.optionalKey(Schema.Int.check(Schema.isGreaterThan(0))),
}).check(
  Schema.makeFilter(
    ({ webhook, topic, headers, command }) =>
      (command ? (webhook ?? topic ?? headers) === undefined : webhook !== undefined) ||
      "Expected either webhook (with topic and headers, if needed) or command",
  ),
);
export type NotifyTarget = typeof NotifyTarget.Type;

/** If it throws or rejects, it is called again later. */
export type NotifyCallback = (notification: Notification) => unknown;
