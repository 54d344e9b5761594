/** Puts lines that were written a little out of order back in the order of their times, holding only a few. */
import type { Fields } from "@runwarden/engine-protocols/driving";
import { readTime } from "@runwarden/run-health/plain";

export interface TimedLine {
  readonly line: Fields;
  readonly at: number | null;
}

interface HeldLine extends TimedLine {
  /** A line with no time stays behind the one before it. */
  readonly place: number;
  readonly characters: number;
}

interface TimeOrder {
  /** Takes a line of about this length, and gives those that can now go on. */
  readonly add: (line: Fields, characters: number) => Array<TimedLine>;
  readonly flush: () => Array<TimedLine>;
}

const mostLines = 64;
const mostCharacters = 4_000_000;
/** Any real date makes `readTime` refuse seconds. */
const realClock = Date.UTC(2025, 0);
const latestDate = Date.UTC(9999, 0);

const timeOf = ({ timestamp }: Fields): number | null => {
  const time = typeof timestamp === "string" || typeof timestamp === "number" ? readTime(timestamp, realClock) : null;
  return typeof time === "number" && time < latestDate ? time : null;
};

export const makeTimeOrder = (): TimeOrder => {
  const held: Array<HeldLine> = [];
  let heldCharacters = 0;
  let place = 0;
  let placeLetGo = 0;

  const letGo = (count: number): Array<HeldLine> => {
    const lines = held.splice(0, count);
    for (const line of lines) {
      heldCharacters -= line.characters;
      placeLetGo = line.place;
    }
    return lines;
  };

  const add: TimeOrder["add"] = (line, characters) => {
    const at = timeOf(line);
    place = at ?? place;
    // One that is too late to take its place begins another stretch, as where two logs were joined.
    const ready = place < placeLetGo ? letGo(held.length) : [];
    placeLetGo = Math.min(placeLetGo, place);
    held.splice(held.findLastIndex((other) => other.place <= place) + 1, 0, { line, at, place, characters });
    heldCharacters += characters;
    while (held.length > mostLines || heldCharacters > mostCharacters) ready.push(...letGo(1));
    return ready;
  };

  return { add, flush: () => letGo(held.length) };
};
