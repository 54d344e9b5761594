import { setTimeout as delay } from "node:timers/promises";
import type { Client } from "@runwarden/client";
import type { Context } from "../command-line/command.ts";
import { isPassing, messageOf } from "../command-line/failure.ts";
import { warn } from "../terminal/output.ts";
import { connect } from "./address.ts";

interface Followed<A> {
  readonly read: (hub: Client) => Promise<A>;
  readonly done: (value: A) => boolean;
  /** Printed on stderr whenever it changes, unless it is empty. */
  readonly progress: (value: A) => string;
}

const longestPauseMs = 500;

/** Reads until something is done, through any restart of the hub. */
export const follow = async <A>(context: Context, { read, done, progress }: Followed<A>): Promise<A> => {
  let last = "";
  const tell = (line: string): void => {
    if (line && line !== last) warn(line);
    last = line;
  };
  for (let pauseMs = 25; ; pauseMs = Math.min(pauseMs * 1.5, longestPauseMs)) {
    try {
      const value = await read(connect(context));
      if (done(value)) return value;
      tell(progress(value));
    } catch (error) {
      if (!isPassing(error)) throw error;
      tell(`Still waiting. ${messageOf(error)}`);
    }
    await delay(pauseMs);
  }
};
